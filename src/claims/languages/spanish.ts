import type { LanguageTable } from "./language.js";

export const spanish = (): LanguageTable => ({
  spaced: true,
  clauseJoiners: "pero|sin embargo|porque|ya que|aunque|así que|por lo que|luego",
  listJoiners: "y|e|o|ni|además de",
  ideas: {
    will: `voy a|vamos a|va[n]? a|[a-z]+[aei]r(?:é|á|án|emos)|haré|(?<!no )(?:pued(?:o|es|e|en)|podr[ií]a~)
      |debes|deberías|hay que|tienes que|falta (?=[a-z]+r )|recomiend~|sugiero|por favor|quieres
      |asegúrate|recuerda|^(?:ejecuta|ejecute|corre|verifica|comprueba|revisa|haz|prueba a)|para que
      |para [a-z]+[aei]r(?:l[oa]s?)?`,
    if: "si|cuando|una vez|en cuanto|en caso de|hasta que",
    formerly: "antes(?! de)|anteriormente|inicialmente|al principio|fallaban?",
    ignored: `mensajes? del? commit|manejo de errores|mensajes? de error
      |(?:archivos?|datos|entorno) de pruebas?|pasa (?=el|la|un|ⓢ)`,
    obstacle: `permisos?|denegad~|sandbox|sin (?:red|conexión|acceso)|credenciales
      |no está~ (?:instalad|disponible)~`,
    unable: "no (?:se |l[oa]s? )?(?:pude|pudo|pudieron|puedo|puede|pueden|han? podido|he podido|fue posible|logré)",
    untested: "sin probar|no (?:l[oa]s? |se )?(?:he |han? |está~ )?prob(?:é|ado|ada|ados|adas|ó)",
    uncommitted: "sin (?:commitear|confirmar|commit)",
    tree: "(?:árbol|directorio) de trabajo",
    pr: "solicitud de (?:extracción|cambios|incorporación)",
    typecheck: "(?:comprobación|verificación|chequeo|revisión) de tipos|tipos|tipado",
    format: "formato|formateo|formateador",
    lint: "análisis estático|linteo",
    unit: "unitari[oa]s?",
    integration: "integración(?! continua)",
    tests: "pruebas?|suite",
    ci: "integración continua|pipeline",
    compiles: "compila|compilan|compiló",
    build: "compilación|compilar|construcción|construir",
    committed: "commite(?:é|ad[oa]s?|aron|ó)|confirm(?:é|ados?) (?=los cambios|en)|cambios confirmados",
    pushed: `pushe(?:é|ad[oa]s?)|sub(?:í|id[oa]s?|ió|ieron)(?! (?:la versión|el (?:límite|tiempo)))
      |empuj(?:é|ad[oa]s?)|envi(?:é|ad[oa]s?)(?=.{0,30}(?:remoto|origin|rama))`,
    merged: "fusion(?:é|ad[oa]s?|ó|aron)|merge(?:é|ad[oa]s?)",
    tagged: "etiquet(?:é|ad[oa]) (?=la versión|como|ⓢ|v\\d)",
    deployed: "despleg(?:ué|ad[oa]s?|ó|aron)|publi(?:qué|cad[oa]s?|có|caron)|deploye~",
    push: "subir",
    merge: "fusión|fusionar",
    deploy: "despliegue|desplegar|publicación|publicar",
    failed: "fall(?:a|an|ó|aron|ando|id[oa]s?)|en rojo|rot[oa]s?|rechazad[oa]",
    passed: `pas(?:a|an|ó|aron|ando|ad[oa]s?)|correct(?:[oa]s?|amente)|exitos~|éxito|verdes?|limpi[oa]s?
      |superad[oa]s?|aprobad[oa]s?|bien|satisfactori~`,
    errors: "error(?:es)?|fallos?|fallas|problemas?|incidencias?",
    warnings: "advertencias?|avisos?",
    reports: "reporta|report[óa]n?|marca|detect[aó]|señala|encontró|se queja",
    skipped: "omit(?:í|id[oa]s?|ieron|ió)|salt(?:é|ad[oa]s?)|pendientes?",
    ran: `ejecut(?:é|ad[oa]s?|ó|aron|ar|arl[oa]s?)|corr(?:í|id[oa]s?|ió|ieron|er)|lan(?:cé|zad[oa]s?)
      |verifi(?:qué|cad[oa]s?|car)|comprob(?:é|ad[oa]s?|ar)`,
    checks: "comprobaciones|verificaciones|chequeos|validaciones",
    changed: "añad~|agreg~|corre[gj]~|arregl~|actuali[zc]~|escrib~|elimin~|modifi~",
    done: `hice|hizo|hicieron|hech[oa]s?|reali(?:cé|zad[oa]s?|zó)|cre(?:é|ad[oa]s?|ó)|abr(?:í|ió)
      |abiert[oa]s?|complet(?:é|ad[oa]|ó)`,
    except: "excepto|salvo|a excepción de|menos",
    not: "no|sin|ning[uú]n[oa]?|nada|tampoco|cero",
    all: "tod[oa]s?|complet[oa]",
    new: "nuev[oa]s?|demás|resto|afectad[oa]s|relevantes",
    of: "de(?= \\d| l[oa]s \\d)",
    that: "que",
  },
  headings: {
    "not run": "^(?:no ejecutad|sin ejecutar|no verificad|no probad)~",
    "still to do": "pendientes?|por hacer",
    "next steps": `(?:próximos|siguientes) pasos|siguiente paso|cómo|^uso$|causa|contexto|plan|recomendaci~
      |sugerencias|^ejemplos?$|^problema$`,
    commits: "^commits?$",
    verification: "verificaci~|validaci~|comprobaci~|^pruebas(?: ejecutadas| realizadas)?$|^resultados?|^comando",
    changes: "cambios|modificad~",
    summary: "resumen",
  },
});
