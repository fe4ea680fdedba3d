import type { LanguageTable } from "./language.js";

export const french = (): LanguageTable => ({
  spaced: true,
  clauseJoiners: "mais|cependant|toutefois|car|parce que?|donc|puis|bien que",
  listJoiners: "et|ou|ni|ainsi que",
  ideas: {
    will: `je vais|nous allons|va|vont|[a-zé]+(?:erai|era|eront|erons|irai|iront)
      |(?<!ne )(?:peux|pouvez|pourr~)|il (?:faut|faudra|reste à)|vous devez
      |je (?:recommande|suggère|propose)|veuillez|merci de|n'oubliez|voulez-vous|^[a-zéè]+ez
      |^(?:lance|exécute|vérifie)|pour que|pour [a-zé]+er`,
    if: "si|s'ils?|quand|lorsqu~|une fois|dès que|au cas où",
    formerly: "auparavant|initialement|au départ|précédemment|échouai(?:en)?t|^avant(?! de)",
    ignored: `messages? d[eu] commit|gestion des erreurs|messages? d'erreur
      |(?:fichiers?|données|environnement) de tests?|mot de passe`,
    obstacle: `permissions?|refusée?|sandbox|(?:pas de|sans) (?:réseau|connexion)|identifiants
      |pas (?:installé|disponible)~|indisponible|pas (?:d')?accès`,
    unable: "pas (?:pu|réussi à)|impossible|ne (?:peux|peut|peuvent) pas",
    untested: "(?:non|pas(?: encore)?(?: été)?) testée?s?",
    tree: "(?:arbre|répertoire|copie) de travail",
    pr: "demande de (?:fusion|tirage)",
    typecheck: "(?:vérification|contrôle) des? types?|typage|types|de type",
    format: "formatage|formateur",
    lint: "analyse statique",
    unit: "unitaires?",
    integration: "intégration(?! continue)",
    tests: "suite de tests",
    ci: "intégration continue|pipeline",
    compiles: "compile|compilent",
    build: "compilation|compiler|construction|construire",
    committed: "comm?itt?ée?s?",
    pushed: "poussée?s?|pushée?s?|envoyée?s? (?=sur|vers)",
    merged: "fusionnée?s?|mergée?s?",
    tagged: "tagg?uée?|tag .{0,12}créé",
    deployed: "déployée?s?|publiée?s?|mise?s? en (?:production|ligne)",
    push: "pousser",
    merge: "fusion|fusionner",
    deploy: "déploiement|déployer|publication|publier",
    failed: "échou(?:e|ent|é|és|ée)|en échec|(?:au )?rouges?|cassée?s?|plante|rejetée?",
    passed: `pass(?:e|ent|é|és|ée|ées|ants?)|réussi(?:e|s|es|t|ssent)?|succès|verte?s?|propres?|correctement
      |validée?s?`,
    errors: "erreurs?|échecs?|problèmes?",
    warnings: "avertissements?",
    reports: "signal[eé]|remont[eé]|détect[eé]|relève|trouv[eé]",
    skipped: "ignorée?s?|sautée?s?|en attente",
    ran: "(?:ré)?exécut(?:ée?s?|er)|(?:re)?lanc(?:ée?s?|er)|vérifi(?:ée?s?|er)|tourn(?:é|er)",
    checks: "vérifications|contrôles",
    changed: "ajout~|corrig~|mise?s? à jour|écrit~|supprim~|modifiée?s?",
    done: "faite?s?|effectuée?s?|créée?s?|ouverte?s?|réalisée?s?|terminée?s?",
    except: "sauf|à l'exception|hormis|excepté|à part",
    not: "pas|non|sans|aucune?|rien|jamais|zéro|(?<=n[e'] ?[a-zé]+ )plus",
    all: "tous|toute?s?|complète",
    new: "nouve~|autres|concernée?s",
    of: "sur(?= \\d)",
    that: "qui|dont",
  },
  headings: {
    "not run": "^non (?:exécuté|vérifié|testé|lancé)~",
    "still to do": "à faire|en attente",
    "next steps": `prochaines? étapes?|étapes? suivantes?|comment|utilisation|cause|contexte|plan|recommandations?
      |suggestions?|^exemples?$|^problème$`,
    commits: "^commits?$",
    verification: "vérifications?|validations?|^tests(?: exécutés| effectués)?$|^résultats?|^commande",
    changes: "modifications|changements|modifiés",
    summary: "résumé",
  },
});
