// Finds text by the words that a player would use, whatever their endings.

const FILLER = new Set(
  "a an and at can do for from how i in is it my of on or order orders the to with you your".split(
    " ",
  ),
);

/** `Colonize`, `colonists`, `colonies` and `colony` all give `colon`. @param {string} word */
function stem(word) {
  const cut = word.replace(/(i[sz](ation|ing|e[sd]?|ts?)|ing|ies|e[sd]?|s|y)$/, "");
  return cut.length >= 3 ? cut : word;
}

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** A test of whether a text has every word of the query. @param {string} query */
export function matcher(query) {
  const typed = wordsOf(query);
  const telling = typed.filter((word) => !FILLER.has(word));
  const stems = (telling.length ? telling : typed).map(stem);
  return (/** @type {string} */ text) => {
    const words = wordsOf(text);
    return stems.every((each) => words.some((word) => word.startsWith(each)));
  };
}

/** How many words two texts have in common, not counting such as `the`. A number only breaks a tie. @param {string} a @param {string} b */
export function sharedWords(a, b) {
  const stems = (/** @type {string} */ text) =>
    new Set(
      wordsOf(text)
        .filter((word) => !FILLER.has(word))
        .map(stem),
    );
  const [first, second] = [stems(a), stems(b)];
  const shared = [...first].filter((each) => second.has(each));
  return shared.reduce((sum, each) => sum + (/^\d+$/.test(each) ? 0.1 : 1), 0);
}
