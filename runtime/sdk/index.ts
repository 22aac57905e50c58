export {
  type Authorization,
  type Authorizer,
  type AuthorizerOptions,
  type AuthorizeOptions,
  createAuthorizer,
} from "./authorize.js";
export type { Classifier, Hook, HookResult, Prompt, PromptResult, Turn } from "./callbacks.js";
export { type PolicyOptions, withPolicy } from "./options.js";
