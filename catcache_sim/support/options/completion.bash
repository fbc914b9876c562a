# Bash completion for catcache_sim. It asks the program for its commands, options and names.

_catcache_sim() {
    local program=${COMP_WORDS[0]} command=${COMP_WORDS[1]}
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
    if [ "$COMP_CWORD" = 1 ]; then
        words="--help --version $("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')"
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $current == [0-9]*+* ]]; then
        words=$("$program" list parts | while read -r part; do echo "${current%+*}+$part"; done)
    else
        case $previous in
        --study) words=$("$program" list studies) ;;
        --workload) words=$("$program" list workloads) ;;
        --format) words=$("$program" "$command" --help 2>/dev/null | sed -n '/--format/{s/.*one of//; s/,//gp}') ;;
        --namedatalen | --config | --baseline | run | compare | build) words="32 64 128 256 512" ;;
        list) words="parts studies workloads" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _catcache_sim catcache_sim
