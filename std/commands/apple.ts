// Swift, Xcode and the tools around them.
import type { ProgramSpec } from "./spec.js";

const specs: readonly ProgramSpec[] = [
  {
    names: ["swift"],
    switches: [["-v", "--verbose"]],
    values: [["-c", "--configuration"]],
    options: [{ names: ["--package-path"], value: "cwd" },
      { names: ["--scratch-path", "--build-path"], value: "write" }],
    subcommands: [
      { names: ["build", "test"], does: ["builds"],
        switches: ["--parallel", "--build-tests", "--skip-build", "--enable-code-coverage", "--list-tests",
          "--show-bin-path", ["-q", "--quiet"]],
        values: ["--filter", "--skip", "--target", "--product"] },
      { names: ["run"], does: ["builds"], operands: ["rest"] },
      { names: ["package-registry"], subcommands: [{ names: ["publish"], does: ["sends"], operands: ["text..."] }] },
      { names: ["format"], sameAs: "swift-format" },
      {
        names: ["package"],
        subcommands: [
          { names: ["describe", "dump-package", "show-dependencies", "clean"], does: ["builds"],
            values: ["--type", "--format"] },
          { names: ["resolve", "update"], does: ["installs"] },
        ],
      },
    ],
    examples: { "swift test --filter A": ["builds"] },
  },
  {
    names: ["swiftlint", "swiftformat", "swift-format", "ktlint"],
    does: ["builds"],
    switches: ["--strict", "--quiet", "--lint", ["-r", "--recursive"], "--cache", "--verbose"],
    values: ["--reporter"],
    options: [{ names: ["--fix", "--format", "-F", "-i", "--in-place"], roles: { load: "write" } },
      { names: ["--config"], value: "use" }],
    operands: ["load..."],
    examples: { "swiftlint --strict": ["builds"] },
  },
  {
    names: ["xcodebuild"],
    does: ["builds"],
    syntax: ["single-dash", "colons"],
    switches: ["-quiet", "-list", "-json", "-showBuildSettings", "-showdestinations", "-showsdks",
      "-skipPackagePluginValidation", "-skipMacroValidation", "-resolvePackageDependencies", "-showTestPlans"],
    values: ["-scheme", "-target", "-configuration", "-sdk", "-destination", "-testPlan", "-only-testing",
      "-skip-testing", "-parallel-testing-enabled", "-enableCodeCoverage", "-arch", "-jobs"],
    options: [{ names: ["-project", "-workspace"], value: "load" },
      { names: ["-derivedDataPath", "-resultBundlePath", "-archivePath"], value: "write" },
      { names: ["-version"], does: ["reads"] }],
    operands: ["text..."],
    cases: [
      {
        operandNot: ["build", "test", "clean", "analyze", "archive", "build-for-testing", "test-without-building",
          "CODE_SIGN*=NO", "CODE_SIGN_IDENTITY=", "CODE_SIGN_IDENTITY=-", "ONLY_ACTIVE_ARCH=*"],
        unknown: true,
      },
    ],
    examples: { "xcodebuild -scheme A test": ["builds"] },
  },
  {
    names: ["xcrun"],
    does: [],
    syntax: ["before", "single-dash"],
    values: ["-sdk"],
    options: [
      { names: ["-f", "-find", "-show-sdk-path", "-show-sdk-version"], does: ["reads"], roles: { command: "rest" } },
    ],
    operands: ["command"],
    examples: { "xcrun swift build": ["builds", "run swift"] },
  },
  {
    names: ["simctl"],
    subcommands: [
      { names: ["list"], does: ["reads"], switches: [["-j", "--json"]], operands: ["text..."] },
      { names: ["boot", "bootstatus", "shutdown", "launch", "terminate"], does: ["builds"], operands: ["text..."] },
      { names: ["io"], does: ["builds"], operands: ["text", "text", "write"] },
      { names: ["install"], does: ["builds"], operands: ["text", "load"] },
      { names: ["get_app_container", "listapps"], does: ["reads"], operands: ["text..."] },
      { names: ["erase", "delete"], does: ["destroys"], operands: ["text..."] },
    ],
    examples: { "simctl erase all": ["destroys"] },
  },
  {
    names: ["pod"],
    subcommands: [
      { names: ["install", "update"], does: ["installs"], switches: ["--repo-update"], operands: ["text..."] },
      { names: ["trunk"], subcommands: [{ names: ["push"], does: ["sends"], operands: ["text..."] }] },
    ],
    examples: { "pod trunk push": ["sends"] },
  },
  {
    names: ["fastlane"],
    does: ["sends"],
    operands: ["text..."],
    cases: [{ operand: ["nuke", "match_nuke"], adds: ["destroys"] }],
    examples: { "fastlane beta": ["sends"], "fastlane match nuke development": ["sends", "destroys"] },
  },
  { names: ["xcbeautify", "xcpretty"], does: ["reads"], switches: [["-q", "--quiet"], "--quieter", "--color", "--simple"],
    examples: { "xcbeautify -q": ["reads"] } },
  { names: ["xcode-select"], options: [{ names: ["-p", "--print-path"], does: ["reads"] }],
    examples: { "xcode-select -p": ["reads"] } },
  { names: ["lipo"], syntax: ["single-dash"], options: [{ names: ["-info", "-archs"], value: "read", does: ["reads"] }],
    examples: { "lipo -info a": ["reads", "read a"] } },
  {
    names: ["xcodegen", "tuist"],
    switches: ["--no-open", ["-q", "--quiet"]],
    subcommands: [{ names: ["generate", "build", "test"], does: ["builds"], operands: ["text..."] }],
    examples: { "xcodegen generate": ["builds"] },
  },
  {
    names: ["xcresulttool", "xccov"],
    switches: ["--legacy", "--compact", "--report", "--json"],
    values: ["--format", "--id", "--test-id"],
    options: [{ names: ["--path"], value: "read" }],
    subcommands: [{ names: ["get", "view"], does: ["reads"], operands: ["list..."] }],
    examples: { "xcresulttool get --path a": ["reads", "read a"] },
  },
];

export default specs;
