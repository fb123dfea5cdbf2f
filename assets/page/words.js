// The page's data, and its words in the language that is showing.

const element = id => document.getElementById(id);
const pattern = JSON.parse(element("pattern").textContent);

let language = pattern.language || (navigator.language.startsWith("zh") ? "zh" : "en");

// A phrase is [name, values]. A value may be a phrase too.
function say([name, values = {}]) {
  return pattern.words[language][name].replace(/\{(\w+)[^}]*\}/g, (_, key) =>
    Array.isArray(values[key]) ? say(values[key]) : values[key].toLocaleString("en"),
  );
}

function translate() {
  const texts = pattern.texts[language];
  document.documentElement.lang = language;
  document.title = texts.name;
  element("language").textContent = language === "zh" ? "English" : "中文";
  for (const [id, text] of Object.entries(texts)) element(id).textContent = text;
  for (const node of document.querySelectorAll("[data-words]")) {
    node.textContent = say([node.dataset.words]);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say([node.dataset.label]));
  }
}

// Screen readers repeat a live region whenever it is written to.
function write(id, text) {
  if (element(id).textContent !== String(text)) element(id).textContent = text;
}
