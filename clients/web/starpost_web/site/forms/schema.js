// Reading JSON Schemas.

/**
 * A schema with its reference followed, and with `null` taken out of its alternatives.
 * @param {Schema} schema @param {Schema} root @returns {Schema} It has `nullable` if null was there.
 */
export function resolve(schema, root) {
  const { $ref, anyOf, ...rest } = schema;
  if ($ref) return { ...resolve(root.$defs[$ref.split("/").pop()], root), ...rest };
  if (!anyOf) return schema;
  /** @type {Schema[]} */
  const options = anyOf.filter((/** @type {Schema} */ each) => each.type !== "null");
  const nullable = options.length < anyOf.length;
  if (options.length === 1) return { ...resolve(options[0], root), ...rest, nullable };
  return { ...rest, nullable, options: options.map((each) => resolve(each, root)) };
}

/** @param {Schema} schema A resolved one. @returns {boolean} */
export function isScalar(schema) {
  return schema.options?.every(isScalar) ?? !["object", "array"].includes(schema.type);
}

/** The kinds of map shape that can fill in a field, or the items of a list. @param {Schema} schema @param {Schema} root @returns {string[]} */
export function picksOf(schema, root) {
  const { "x-picks": picks, options = [], items } = resolve(schema, root);
  return picks ?? [...options, ...(items ? [items] : [])].flatMap((each) => picksOf(each, root));
}

/** Every kind of order in a ruleset's order schema. @param {Schema} root @returns {Schema[]} */
export function ordersOf(root) {
  const all = resolve(root, root);
  return all.options ?? [all];
}

/** Whether a value could be of this alternative. @param {Schema} schema @param {any} value */
export function fits(schema, value) {
  if (schema.enum) return schema.enum.includes(value);
  if (Array.isArray(value)) return schema.type === "array";
  if (typeof value === "number") return ["integer", "number"].includes(schema.type);
  const tagsAgree = Object.entries(schema.properties ?? {}).every(
    ([name, field]) => field.enum?.length !== 1 || field.enum[0] === value?.[name],
  );
  return value !== null && schema.type === typeof value && tagsAgree;
}
