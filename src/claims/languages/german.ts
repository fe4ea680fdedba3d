import type { LanguageTable } from "./language.js";

export const german = (): LanguageTable => ({
  spaced: true,
  clauseJoiners: "aber|jedoch|allerdings|weil|(?<=, )(?:da|denn|doch)|obwohl|deshalb|daher|danach",
  listJoiners: "und|oder|sowie|noch(?= gepusht)",
  ideas: {
    will: `werde|wirst|(?:kannst|könnte~|können sie|kann ich|soll ich|solltest|sollten sie)|muss|müssen
      |musst|bitte|empfehle|als nächstes|möchte~|würde~
      |^(?:führe|führen sie|starte|prüfe|stelle|teste)|um (?=.* zu )|damit`,
    if: "wenn|falls|sobald|sofern|bevor",
    formerly: "vorher|zuvor|früher|ursprünglich|anfangs|zunächst|vor de[mr] (?:fix|änderung)",
    ignored: `commit-(?:nachricht|message)~|fehler(?:behandlung|meldung)~|test(?:datei|daten|umgebung)~
      |push-benachrichtigung~`,
    obstacle: `berechtigung~|verweigert|sandbox|netzwerk~|zugangsdaten
      |nicht (?:installiert|verfügbar|erreichbar)|kein~ zugriff`,
    unable: "konnten?(?=.* nicht)|ließen? sich nicht|nicht möglich",
    untested: "ungetestet|nicht getestet",
    uncommitted: "uncommittet~",
    tree: "arbeits(?:verzeichnis|baum|kopie)",
    typecheck: "typ-?(?:prüfung|check|überprüfung)~|typen|typfehler",
    format: "formatierung~|formatter",
    lint: "statische analyse",
    unit: "unit",
    integration: "integration",
    tests: "[a-z]*tests|test(?:suite|fälle|lauf)~",
    ci: "pipeline",
    compiles: "kompiliert|baut",
    build: "kompilierung|kompilieren|bauen",
    committed: "(?:ge)?committ?et|eingecheckt",
    pushed: "gepusht|gepushed|hochgeladen",
    merged: "gemerge?t|gemerged|zusammengeführt",
    tagged: "getaggt",
    deployed: "deploye?t|deployed|bereitgestellt|veröffentlicht|ausgerollt|ausgeliefert",
    push: "pushen",
    commit: "committen",
    merge: "mergen",
    deploy: "bereitstellung|veröffentlichung|release|deployen",
    failed: "fehlgeschlagen~|fehl|fehlschl~|scheiter~|gescheitert|rot|kaputt|abgelehnt|bricht",
    passed: `bestanden|besteh(?:en|t)|erfolgreich|grün|sauber|fehlerfrei|durch(?:gelaufen)?(?! d[eia])
      |in ordnung|einwandfrei|klappt`,
    errors: "fehlern?|probleme?|beanstandungen|befunde|verstöße",
    warnings: "warnung(?:en)?",
    reports: "meldet~|gemeldet|findet|beanstandet|meckert",
    skipped: "übersprungen|ausgelassen|ausstehend",
    ran: `ausgeführt|ausführen|gelaufen|laufen(?: ge)?(?: ?lassen)?|läuft|lief(?:en)?|gestartet
      |(?:über|ge)prüft|verifiziert`,
    checks: "prüfungen",
    changed: "hinzugefügt|ergänzt|behoben|korrigiert|aktualisiert|geschrieben|entfernt|angepasst|repariert",
    done: "erstellt|gemacht|durchgeführt|geöffnet|eröffnet|angelegt|abgeschlossen|erfolgt|erledigt|offen",
    except: "außer|bis auf|abgesehen von|mit ausnahme",
    not: "nicht|nichts|kein~|ohne|weder|null",
    all: "alle[sn]?|sämtliche~|gesamte~|komplette~",
    new: "neuen?|übrigen?|restlichen?|betroffenen?|relevanten?",
    of: "von(?= \\d)",
    that: "^(?:der|die|das) (?=prüf|sicherstell)|dass|ob",
  },
  headings: {
    "not run": "^nicht (?:ausgeführt|geprüft|getestet)",
    "still to do": "offene punkte|noch offen|noch zu tun|^offen$",
    "next steps": `nächste~ schritt~|^wie|verwendung|ursache|hintergrund|plan|empfehlung~|vorschl~|^beispiele?$
      |^problem$`,
    commits: "^commits?$",
    verification: "verifi~|validierung|(?:über)?prüfung~|^(?:ausgeführte )?tests$|^(?:test)?ergebnis~|^befehl",
    changes: "änderungen|geändert~",
    summary: "zusammenfassung",
  },
});
