import type { LanguageTable } from "./language.js";

export const portuguese = (): LanguageTable => ({
  spaced: true,
  clauseJoiners: "mas|porém|no entanto|porque|pois|já que|embora|então|portanto",
  listJoiners: "e|ou|nem|além de",
  ideas: {
    will: `vou|vamos|vai|vão|irei|irá|[a-z]+[aei]r(?:á|ão|emos)|farei|(?<!não )(?:posso|pode|podem|poderia)
      |você (?:deve|precisa)|é (?:preciso|necessário)|falta (?=[a-z]+r )|recomend~|sugiro|por favor
      |quer que|certifique-se|lembre-se|^(?:execute|rode|verifique|confira|faça)|para que
      |para [a-z]+[aei]r`,
    if: "^se|se (?=você|quiser|os? |as? )|caso(?! de teste)|quando|assim que|depois que|até que",
    formerly: "antes(?! d[eoa])|anteriormente|inicialmente|falhavam?|estavam? falhando",
    ignored: `mensage[mn]s? d[eo] commit|tratamento de erros?|mensage[mn]s? de erro
      |(?:arquivos?|dados|ambiente) de testes?|passa(?:m|ou)? a`,
    obstacle: `permiss(?:ão|ões)|negad[oa]|sandbox|sem (?:rede|conexão|acesso)|credenciais
      |não est~ (?:instalad|disponíve)~`,
    unable: "não (?:consegui|pude|foi possível|consigo|pôde|puderam|deu para)",
    untested: "sem testar|não (?:foi |foram |está )?test(?:ei|ad[oa]s?)",
    uncommitted: "sem (?:commitar|commit)",
    tree: "(?:árvore|diretório) de trabalho",
    typecheck: "(?:verificação|checagem) de tipos?|tipos|tipagem",
    format: "formatação|formatador",
    lint: "análise estática",
    unit: "unitários?|de unidade",
    integration: "integração(?! contínua)",
    tests: "testes?|suíte",
    ci: "integração contínua|pipeline",
    compiles: "compila|compilam|compilou|compilando",
    build: "compilação|compilar|buildar",
    committed: "comm?it(?:ei|ad[oa]s?|ou)",
    pushed: `(?:envi(?:ei|ad[oa]s?)|subi)(?=.{0,40}(?:remoto|origin|branch|ramo|repositório|github|main|master|ⓢ|alterações|mudanças)|$)
      |pushad[oa]s?`,
    merged: "mescl(?:ei|ad[oa]s?|ou)|merge(?:ei|ad[oa]s?)|mergi?ad[oa]s?",
    tagged: "criei a tag|tag .{0,12}criada",
    deployed: "implant(?:ei|ad[oa]s?|ou)|publi(?:quei|cad[oa]s?|cou)|deployad[oa]s?",
    merge: "mesclagem|mesclar",
    deploy: "implantação|publicação|publicar|implantar",
    failed: "falh(?:a|am|ou|aram|ando)|a falhar|vermelh[oa]s?|quebr(?:ad[oa]s?|ou|ando)|reprovad[oa]s?|rejeitad[oa]",
    passed: `pass(?:a|am|ou|aram|ando)|a passar|sucesso|bem-sucedid[oa]s?|verdes?|limp[oa]s?|aprovad[oa]s?
      |corretamente|êxito`,
    errors: "erros?|falhas|problemas?",
    warnings: "avisos?|alertas?",
    reports: "report(?:a|ou)|apont(?:a|ou)|acus(?:a|ou)|encontrou|reclam(?:a|ou)",
    skipped: "pul(?:ei|ad[oa]s?)|ignorad[oa]s?|pendentes?",
    ran: `execut(?:ei|ad[oa]s?|ou|ar|aram)|rod(?:ei|ad[oa]s?|ou|ar|aram)|corri
      |verifi(?:quei|cad[oa]s?|car)|valid(?:ei|ad[oa]s?)`,
    checks: "verificações|checagens|validações",
    changed: "adicion~|corrig~|atualiz~|escrev~|remov~|ajust(?:ei|ad~)|alter(?:ei|ad~)",
    done: `fiz|feit[oa]s?|realiz(?:ei|ad[oa]s?)|cri(?:ei|ad[oa]s?)|abri|abert[oa]s?|conclu(?:í|íd[oa]s?)
      |dei|efetu(?:ei|ad[oa])`,
    except: "exceto|salvo|com exceção|menos",
    not: "não|sem|nenhuma?|nada|zero",
    all: "tod[oa]s?|tudo|complet[oa]",
    new: "nov[oa]s?|demais|restantes|afetad[oa]s|relevantes",
    of: "d(?:e|os)(?= \\d)",
    that: "que",
  },
  headings: {
    "not run": "^não (?:executad|verificad|testad)~",
    "still to do": "pendências|pendentes?|a fazer",
    "next steps": "próximos? passos?|como|^uso$|causa|contexto|plano|recomendaç~|sugestões|^exemplos?$|^problema$",
    commits: "^commits?$",
    verification: "verificaç~|validaç~|^testes(?: executados| realizados)?$|^resultados?|^comando",
    changes: "alterações|mudanças|alterad~|modificad~",
    summary: "resumo|o que foi feito",
  },
});
