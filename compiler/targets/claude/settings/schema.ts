import { parseTree } from "jsonc-parser";
import { MODES } from "../../../../runtime/core/index.js";
import type { Settings } from "../../../../runtime/targets/claude/settings.js";
import { hooksShape } from "./hook-schema.js";
import {
  BOOLEAN,
  either,
  fields,
  LIST,
  listOf,
  mapOf,
  NUMBER,
  number,
  OBJECT,
  oneOf,
  type Shape,
  TEXT,
} from "./shape.js";

let built: Shape | undefined;

/**
 * The keys whose wrong value makes Claude Code ignore a whole file, as observed. It forgives a wrong value under every
 * other key, some that its own types list included.
 */
export function settingsShape(): Shape {
  return (built ??= fields(topLevelShapes()));
}

/** How to mend a part of a settings file. A value of the wrong type makes Claude Code ignore the whole file. */
function checkSettings(settings: Partial<Settings>): string | undefined {
  const exempt = settings.permissions?.blockReadsExemptPaths;
  if (exempt !== undefined && !Array.isArray(exempt)) return "make it a list";
  const tree = parseTree(JSON.stringify(settings));
  const fault = tree && settingsShape()(tree, "")[0];
  return fault && `${fault.cause} would make Claude Code ignore the settings file; ${fault.help}`;
}

export const SETTINGS_SCHEMA = { check: checkSettings, isTopLevel: (key: string) => topLevelKeys().includes(key) };

/** The keys that are known to belong at the top of a settings file. */
export function topLevelKeys(): string[] {
  return Object.keys(topLevelShapes()).flatMap((names) => names.split(/\s+/));
}

function topLevelShapes(): Record<string, Shape> {
  const texts = listOf(TEXT);
  const count = number("a whole number above zero", (value) => Number.isInteger(value) && value > 0);
  const command = { "type!": oneOf("command"), "command!": TEXT };
  return {
    [TEXT_KEYS]: TEXT,
    [BOOLEAN_KEYS]: BOOLEAN,
    [TEXT_LIST_KEYS]: texts,
    "env pluginConfigs remote": OBJECT,
    "allowedChannelPlugins sshConfigs strictKnownMarketplaces allowedMarketplaces blockedMarketplaces": LIST,
    "cleanupPeriodDays skillListingMaxDescChars": count,
    desktopSessionCleanupPeriodDays: NUMBER,
    "feedbackSurveyRate skillListingBudgetFraction": number("a number from 0 to 1", (it) => it >= 0 && it <= 1),
    "disableAutoMode disableDeepLinkRegistration": oneOf("disable"),
    "parentSettingsBehavior managedSourcesBehavior": oneOf("first-wins", "merge"),
    autoUpdatesChannel: oneOf("latest", "stable", "rc"),
    daemonColdStart: oneOf("transient", "ask"),
    defaultShell: oneOf("bash", "powershell"),
    defaultView: oneOf("chat", "transcript"),
    feedbackDrafts: oneOf("notify", "quiet", "off"),
    tui: oneOf("default", "fullscreen"),
    workflowSizeGuideline: oneOf("unrestricted", "small", "medium", "large"),
    forceLoginOrgUUID: either(TEXT, texts),
    attribution: either(fields({ "commit pr": TEXT, sessionUrl: BOOLEAN }), BOOLEAN),
    autoMode: fields({ "allow soft_deny hard_deny environment": texts }),
    enabledPlugins: mapOf(() => either(BOOLEAN, texts)),
    fileSuggestion: fields(command),
    modelOverrides: mapOf(() => TEXT),
    skillOverrides: mapOf(() => oneOf("on", "name-only", "user-invocable-only", "off")),
    spinnerVerbs: fields({ "mode!": oneOf("append", "replace"), "verbs!": texts }),
    statusLine: fields({ ...command, padding: NUMBER }),
    voice: fields({ "enabled autoSubmit": BOOLEAN }),
    worktree: fields({ "symlinkDirectories sparsePaths": texts, baseRef: oneOf("fresh", "head") }),
    hooks: hooksShape(),
    permissions: fields({
      "allow ask deny": LIST,
      additionalDirectories: texts,
      defaultMode: oneOf(...MODES, "manual"),
      "disableBypassPermissionsMode disableAutoMode": oneOf("disable"),
      [PERMISSION_SWITCHES.join(" ")]: BOOLEAN,
    }),
    sandbox: fields({
      [SANDBOX_BOOLEAN_KEYS]: BOOLEAN,
      excludedCommands: texts,
      "credentials ignoreViolations ripgrep": OBJECT,
      filesystem: fields({ "allowRead allowWrite denyRead denyWrite": texts, disabled: BOOLEAN }),
      network: fields({
        "allowedDomains deniedDomains allowUnixSockets": texts,
        "allowLocalBinding allowAllUnixSockets": BOOLEAN,
        "httpProxyPort socksProxyPort": NUMBER,
      }),
    }),
  };
}

export const BLOCK_KEYS = [
  "blockReadsOutsideWorkingDirectories",
  "blockFileToolReadsOutsideWorkingDirectories",
  "blockWritesOutsideWorkingDirectories",
] as const;

export const PERMISSION_SWITCHES = [...BLOCK_KEYS, "denyInsteadOfPrompting", "webFetchAllowRulesSkipAsk"];

const SANDBOX_BOOLEAN_KEYS = `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands
  allowAppleEvents allowNewRepositories enableWeakerNestedSandbox enableWeakerNetworkIsolation`;

const TEXT_KEYS = `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh
  awsCredentialExport claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model
  otelHeadersHelper outputStyle plansDirectory pluginTrustMessage processWrapper proxyAuthHelper prUrlTemplate
  requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`;

const TEXT_LIST_KEYS = `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements
  disabledMcpjsonServers enabledMcpjsonServers fallbackModel httpHookAllowedEnvVars pluginSuggestionMarketplaces`;

const BOOLEAN_KEYS = `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
  allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly
  allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled autoContinueAtUsageLimit
  autoDreamEnabled autoMemoryEnabled autoScrollEnabled autoUploadSessions bashEditDiffEnabled channelsEnabled
  disableAgentView disableAllHooks disableArtifact disableBundledSkills disableClaudeAiConnectors
  disableCommandPluginSources disableRemoteControl disableReplyCheck disableSideloadFlags disableSkillShellExecution
  disableWindowsBashCommandSplit disableWorkflows emojiCompletionEnabled enableAllProjectMcpServers enableArtifact
  enableWorkflows enforceAvailableModels fastMode fastModePerSessionOptIn fileCheckpointingEnabled
  forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled
  isolatePeerMachines precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled remoteControlAtStartup
  respectGitignore respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries
  showTurnDuration skipAutoPermissionPrompt skipDangerousModePermissionPrompt skipWebFetchPreflight
  spinnerTipsEnabled switchModelsOnFlag syncClaudeAiPlugins syncClaudeAiSkills syntaxHighlightingDisabled
  terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled useAutoModeDuringPlan verbose voiceEnabled
  wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`;
