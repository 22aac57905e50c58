// The SDK is optional. Only a doc comment survives into the declarations, where it lets them load without the SDK.
/** @ts-ignore */
import type * as Sdk from "@anthropic-ai/claude-agent-sdk";

export type Options = Sdk.Options;
export type Query = Sdk.Query;
export type SdkSettings = Sdk.Settings;
export type CanUseTool = Sdk.CanUseTool;
export type HookCallback = Sdk.HookCallback;
export type HookMatcher = Sdk.HookCallbackMatcher;
export type HookInput = Sdk.HookInput;
export type PreToolUseOutput = Sdk.PreToolUseHookSpecificOutput;
