export { acceptedEditCommands, isAcceptedEdit } from "./accepted-edits.js";
export { type FileUse, fileUse } from "./file-use.js";
export { isReadOnly, readOnlyExamples } from "./read-only.js";
