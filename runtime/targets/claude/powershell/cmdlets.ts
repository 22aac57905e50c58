/** What a cmdlet does with the paths among its arguments. One that does `nothing` has no effect but its output. */
export type CmdletKind = "nothing" | "reads" | "writes" | "removes" | "moves" | "other";

/** Each line is a cmdlet and then its aliases. */
const CMDLETS: Readonly<Record<CmdletKind, string>> = {
  nothing: `get-date
    get-location gl pwd
    write-output echo write
    write-host
    measure-object measure
    select-object select
    format-table ft
    format-list fl
    out-string
    out-null`,
  reads: `get-childitem gci ls dir
    get-content gc cat type
    get-item gi
    get-filehash
    resolve-path rvpa
    select-string sls
    test-path`,
  writes: `add-content ac
    clear-content clc
    copy-item cpi cp copy
    export-csv epcsv
    move-item mi mv move
    new-item ni mkdir md
    out-file
    rename-item rni ren
    set-content
    set-item si
    tee-object tee`,
  removes: "remove-item ri rm rmdir del erase rd",
  moves: `set-location sl cd chdir
    push-location pushd
    pop-location popd`,
  other: `foreach-object foreach %
    get-command gcm
    get-member gm
    get-process gps ps
    get-service gsv
    import-module ipmo
    invoke-command icm
    invoke-expression iex
    invoke-item ii
    invoke-restmethod irm
    invoke-webrequest iwr
    start-job sajb
    start-process saps start
    start-sleep sleep
    stop-process spps kill
    where-object where ?`,
};

export interface Cmdlet {
  /** Lowercase, the full name first. */
  readonly names: readonly string[];
  readonly use: CmdletKind;
}

let byName: ReadonlyMap<string, Cmdlet> | undefined;

export function findCmdlet(name: string): Cmdlet | undefined {
  byName ??= new Map(
    Object.entries(CMDLETS).flatMap(([use, lines]) =>
      lines.split("\n").flatMap((line) => {
        const cmdlet = { names: line.trim().split(" "), use: use as CmdletKind };
        return cmdlet.names.map((alias) => [alias, cmdlet] as const);
      }),
    ),
  );
  return byName.get(name.toLowerCase());
}
