export {
  type Authorization,
  type Authorizer,
  type AuthorizerOptions,
  type AuthorizeOptions,
  createAuthorizer,
} from "./authorize.js";
export type { Classifier, Hook, HookResult, Prompt, PromptResult, Turn } from "./callbacks.js";
export { createSessionPolicy, type PolicyOptions, type SessionPolicy, withPolicy } from "./options.js";
