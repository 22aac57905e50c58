import { whileReading } from "./check.js";

export const invalidSetting = whileReading("invalid-setting", "A managed setting has a value of the wrong type.");
