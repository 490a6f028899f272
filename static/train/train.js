// The screen for learning. Its two exercises share one style sheet, and so they load together.
export { openLesson } from "./lesson.js";
export { openLinkedPuzzle, openPuzzles } from "./puzzles.js";
