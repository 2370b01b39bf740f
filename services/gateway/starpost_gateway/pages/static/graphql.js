// A console for /graphql. Every operation goes over graphql-sse, so subscriptions work too.

const byId = (id) => document.getElementById(id);
const LONGEST_RESULT = 500_000;
const INTROSPECTION = `{ __schema { types {
  name kind description
  fields { name description args { ...Input } type { ...Ref } }
  inputFields { ...Input } enumValues { name } possibleTypes { name }
} } }
fragment Input on __InputValue { name description defaultValue type { ...Ref } }
fragment Ref on __Type { kind name ofType { kind name ofType { kind name ofType { kind name
  ofType { kind name ofType { kind name } } } } } }`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function post(body, headers = {}, signal = null) {
  headers["Content-Type"] = "application/json";
  return fetch("/graphql", { method: "POST", headers, body: JSON.stringify(body), signal });
}

// Running

let running = null;

async function* results(response) {
  if (!response.headers.get("Content-Type").startsWith("text/event-stream")) {
    return yield await response.json();
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data: {")) yield JSON.parse(line.slice(6));
  }
}

function show(text) {
  const result = byId("result");
  result.textContent = `${text}\n${result.textContent}`.slice(0, LONGEST_RESULT);
}

async function run(event) {
  event.preventDefault();
  running?.abort();
  const mine = (running = new AbortController());
  byId("result").textContent = "";
  byId("stop").disabled = false;
  const token = byId("token").value.trim();
  const headers = { Accept: "text/event-stream", ...(token && { Authorization: `Bearer ${token}` }) };
  try {
    const variables = JSON.parse(byId("variables").value.trim() || "{}");
    const response = await post({ query: byId("query").value, variables }, headers, mine.signal);
    for await (const result of results(response)) {
      show(JSON.stringify(result, null, 2));
      byId("token").value ||= result.data?.createToken?.token ?? "";
    }
  } catch (error) {
    if (!mine.signal.aborted) show(String(error));
  }
  byId("stop").disabled = running === mine;
}

// The schema

const { data } = await (await post({ query: INTROSPECTION })).json();
const types = new Map(data.__schema.types.map((type) => [type.name, type]));
const ROOTS = ["Query", "Mutation", "Subscription"];

const named = (ref) => types.get(ref.name) ?? named(ref.ofType);
const isRequired = (input) => input.type.kind === "NON_NULL" && input.defaultValue === null;
const membersOf = (type) => type.fields ?? type.inputFields ?? type.enumValues ?? [];

function spelt(ref) {
  if (ref.kind === "NON_NULL") return `${spelt(ref.ofType)}!`;
  return ref.kind === "LIST" ? `[${spelt(ref.ofType)}]` : ref.name;
}

function selection(type, indent) {
  if (type.kind === "UNION") return " { __typename }";
  if (!type.fields) return "";
  const lines = type.fields
    .filter((field) => field.name === "items" || /SCALAR|ENUM/.test(named(field.type).kind))
    .map((field) => `${indent}  ${field.name}${selection(named(field.type), `${indent}  `)}`);
  return ` {\n${lines.join("\n") || `${indent}  __typename`}\n${indent}}`;
}

function blank(ref) {
  const type = named(ref);
  if (spelt(ref).startsWith("[")) return [];
  if (type.enumValues) return type.enumValues[0].name;
  return type.inputFields ? blanks(type.inputFields) : ({ Int: 1, Float: 1, Boolean: false }[type.name] ?? "");
}

function blanks(inputs) {
  return Object.fromEntries(inputs.filter(isRequired).map((each) => [each.name, blank(each.type)]));
}

function draft(root, field) {
  const listed = (spell) => {
    const parts = field.args.filter(isRequired).map(spell);
    return parts.length ? `(${parts.join(", ")})` : "";
  };
  const declared = listed((each) => `$${each.name}: ${spelt(each.type)}`);
  const call = field.name + listed((each) => `${each.name}: $${each.name}`);
  byId("query").value = `${root.toLowerCase()}${declared} {\n  ${call}${selection(named(field.type), "  ")}\n}`;
  byId("variables").value = JSON.stringify(blanks(field.args), null, 2);
}

function link(text, onclick) {
  return element("button", { className: "link", onclick }, text);
}

function typeLink(ref) {
  return link(spelt(ref), () => {
    byId("search").value = named(ref).name;
    list();
  });
}

function member(owner, field) {
  const name = ROOTS.includes(owner) ? link(field.name, () => draft(owner, field)) : field.name;
  return element(
    "li",
    {},
    element("b", {}, name),
    ...(field.type ? [": ", typeLink(field.type)] : []),
    field.defaultValue ? ` = ${field.defaultValue}` : "",
    element("p", { className: "small" }, field.description ?? ""),
    element("ul", {}, ...(field.args ?? []).map((each) => member("", each))),
  );
}

function section(type, members) {
  const variants = (type.possibleTypes ?? []).map((each) => element("li", {}, typeLink(each)));
  return [
    element("h2", {}, type.name),
    element("p", { className: "small" }, type.description ?? ""),
    element("ul", {}, ...members.map((each) => member(type.name, each)), ...variants),
  ];
}

function list() {
  const wanted = byId("search").value.trim();
  const matches = (each) => each.name.toLowerCase().includes(wanted.toLowerCase());
  const exact = types.has(wanted) ? section(types.get(wanted), membersOf(types.get(wanted))) : [];
  const operations = ROOTS.map((name) => [types.get(name), types.get(name).fields.filter(matches)])
    .filter(([, fields]) => fields.length)
    .flatMap(([root, fields]) => section(root, fields));
  byId("schema").replaceChildren(...exact, ...operations);
  byId("schema").scrollTop = 0;
}

byId("search").oninput = list;
byId("stop").onclick = () => running.abort();
byId("request").onsubmit = run;
byId("request").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(event);
};
list();
