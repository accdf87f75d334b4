// Matching typed words against text.

/** Ignores case and accents, and takes Turkish I, İ, ı and i for one letter. @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");
}

/** A test for text that holds every word of `query`. @param {string} query */
export function matcher(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => words.every((word) => plain(text).includes(word));
}
