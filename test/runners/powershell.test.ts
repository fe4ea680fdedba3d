/** The exit codes here are those that PowerShell 7.6 gives for such command lines. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { shellEdits } from "../../src/evidence/edits/shell-edits.js";
import { recogniseCommand } from "../../src/evidence/runners/index.js";
import { resolveExits } from "../../src/evidence/shell/exits.js";
import { parseCommandLine, parseShellText } from "../../src/evidence/shell/parse.js";

function ran(command: string, exitCode = 0, output = "") {
  const origin = { file: "", line: 1 };
  const line = parseCommandLine(
    { type: "command", shell: "powershell", command, exitCode, output, outcome: "exited", origin },
    "/p",
  );
  resolveExits(line, () => "unknown");
  return line.steps;
}

it.each([
  ["& npm test", "npm test"],
  ['& "C:\\Program Files\\nodejs\\npm.cmd" test', "npm test"],
  [".\\gradlew.bat test", "gradlew test"],
  ["php vendor\\bin\\pest tests\\Unit\\VatTest.php", "pest tests/Unit/VatTest.php"],
  ["$env:CI='1'; .\\.venv\\Scripts\\python.exe -m pytest `\n  tests\\a.py", "pytest tests/a.py"],
  ["Invoke-Pester -Path .\\tests -CI", "invoke-pester -path ./tests -ci"],
  ['cmd /c "cd /d C:\\app & npm test"', "npm test"],
  ['pwsh -NoProfile -Command "dotnet test | Out-String"', "dotnet test"],
  ["Push-Location web; try { npm test } finally { Pop-Location }", "npm test"],
  ["$out = & npx tsc 2>&1; $LASTEXITCODE", "tsc"],
])("finds the check in %s, with no word of which shell ran it", (command, expected) => {
  const checks = parseShellText(command, "/p").steps.filter(({ words }) => recogniseCommand(words));
  expect(checks.map(({ argv }) => argv.join(" "))).toEqual([expected]);
});

it.each(["grep -r foo\\|bar src", "printf a\\nb", "echo 'Set-Content a'", "cat <<E\nGet-Item a\nE", "sleep 1 & wait"])(
  "leaves %s to the POSIX rules",
  (command) => {
    const [step] = parseShellText(`A=1 ${command}`, "/p").steps;
    expect(step?.words[0]).toBe(command.split(" ")[0]);
  },
);

it.each([
  ["npm test | Select-Object -Last 5", 0, "", "passed"],
  ["npm test | Select-Object -Last 5", 1, "", "failed"],
  ["npm test 2>&1 | Select-Object -First 5", 0, "", "unknown"],
  ["npm test 2>&1", 1, "+ FullyQualifiedErrorId : NativeCommandError", "unknown"],
  ["npm test; Write-Host done", 0, "done", "unknown"],
  ['npm test; Write-Host "code $LASTEXITCODE" -ForegroundColor Red', 0, "code 3", "failed"],
  ["npm test; if ($?) { npm run lint }", 0, "", "passed"],
  ["npm test\nif ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }\ngit status", 0, "", "passed"],
  ["try { npm test } finally { echo x }", 0, "x", "unknown"],
  ["& { npm test }", 0, "", "unknown"],
])("works out the exit of the tests in %s, from %d", (command, exitCode, output, status) => {
  expect(ran(command, exitCode, output)[0]?.status).toBe(status);
});

it.each([
  ["Set-Content -Path src\\a.js -Value 'x = 1;' -Encoding utf8", ["write /p/src/a.js shell x = 1;"]],
  ["@'\nit's; new\n'@ | Out-File -Encoding utf8 a.js", ["write /p/a.js shell it's; new"]],
  ['Add-Content a.js "one`ntwo"', ["update /p/a.js shell one\ntwo"]],
  ["$f = 'a.js'; (Get-Content $f) -replace 'a','b' | Set-Content $f", ["write /p/a.js shell"]],
  ["[IO.File]::WriteAllText('a.js', $text)", ["write /p/a.js shell"]],
  ["npm test | Out-File test.log", ["write /p/test.log output"]],
  [
    "Set-Location src; Remove-Item -Force a.js, b.js -ErrorAction Stop",
    ["delete /p/src/a.js shell", "delete /p/src/b.js shell"],
  ],
  ["Rename-Item src\\a.js b.js", ["move /p/src/b.js shell"]],
  ["Remove-Item a.js -WhatIf; New-Item -ItemType Directory out | Out-Null; npm test *> $null", []],
  ["# Remove-Item a.js\nWrite-Host 'Remove-Item a.js'", []],
])("sees the edits of %s", (command, expected) => {
  const edits = ran(command).flatMap(shellEdits);
  expect(edits.map(({ operation, path, by, added }) => [operation, path, by, added].join(" ").trim())).toEqual(
    expected,
  );
});

it("takes any text apart without throwing", () => {
  const piece = fc.constantFrom(
    ..."& | ; \n ( ) { } ' \" ` @' '@ $a = > 2>&1 if try npm Set-Content # <# \\".split(" "),
    " ",
  );
  const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
    expect(ran(pieces.join("")).length).toBeLessThanOrEqual(pieces.length);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(ran("(".repeat(50_000))).toEqual([]);
});
