export default {
  printWidth: 100,
  // Prettier would take `html` templates for real HTML, where a new line counts as a space. In htm
  // it counts as nothing, so rewrapping a template could join two words.
  embeddedLanguageFormatting: "off",
};
