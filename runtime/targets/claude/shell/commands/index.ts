export { acceptedEditCommands, isAcceptedEdit } from "./accepted-edits.js";
export { type FileUse, fileUse } from "./files/file-use.js";
export { isReadOnly, readOnlyExamples } from "./read-only/read-only.js";
