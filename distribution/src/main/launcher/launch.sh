# shellcheck shell=sh disable=SC2034,SC2154
# What the checkout's launcher and the installed one share. Each sets root, launcher (this folder) and classpath.

fail() {
    echo "waybill: $1" >&2
    exit 1
}

# Sets java, and jdk to text that changes whenever that Java does.
find_java() {
    advice='install Java 25 or later, or set JAVA_HOME'
    java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail "cannot find ${JAVA_HOME:+$JAVA_HOME/bin/}java; $advice"
    real=$(readlink -f -- "$java")
    # To ask costs a JVM's start, but a version manager's shim has no release file.
    jdk=$(cat "${real%/bin/java}/release" 2>/dev/null || "$java" -version 2>&1) || fail "cannot run $java; $advice"
    case $jdk in
        *JAVA_VERSION=\"*) version=${jdk#*JAVA_VERSION=\"} ;;
        *) version=${jdk#*version \"} ;;
    esac
    version=${version%%\"*}
    major=${version%%[!0-9]*}
    [ "${major:-25}" -ge 25 ] || fail "$java is Java $version; $advice"
}

# Sets rehearsal to the one that suits a command. A JVM loads all that is in its cache, so a group has a cache apart.
choose_rehearsal() {
    case " $* " in
        ' try-group '* | ' start '*--group*) rehearsal=group ;;
        *) rehearsal=single ;;
    esac
}

# Makes the ahead-of-time cache $1/$2.aot from the rehearsal $2, whole or not at all, and the jar that goes with it.
# Further arguments go before java.
make_cache() (
    cache=$1/$2.aot
    scratch=$1/$2.scratch
    which=$2
    shift 2
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS WAYBILL_TRACE
    rm -rf "$scratch"
    mkdir "$scratch"
    trap 'rm -rf "$scratch"' EXIT
    set -- "$@" env LC_ALL=C.UTF-8 XDG_STATE_HOME="$scratch" "$java" "@$launcher/common.options" "@$launcher/command.options"
    "$@" -cp "$classpath" dev.waybill.cli.CacheablePicocli "$cache.jar" || exit
    # Cached adapters are machine code, and a home folder or a volume may move to another processor.
    "$@" -XX:-AOTAdapterCaching -XX:AOTCacheOutput="$scratch/classes.aot" \
        -cp "$cache.jar:$classpath" dev.waybill.cli.Rehearsal "$which" "$scratch" || true
    mv "$scratch/classes.aot" "$cache"
) </dev/null >/dev/null 2>&1

# Becomes the command, with the cache $1 if that exists.
launch() {
    cache=$1
    shift
    command_options=
    huge_pages=
    case ${1:-} in
        start | try-group)
            collector=-XX:+UseParallelGC
            # Huge pages spare the heap most of its page faults, which are a quarter of a restart.
            if { read -r modes </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null; then
                case $modes in *'[madvise]'*) huge_pages=-XX:+UseTransparentHugePages ;; esac
            fi
            ;;
        *)
            collector=-XX:+UseSerialGC
            command_options=@$launcher/command.options
            ;;
    esac
    set -f
    for option in ${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}; do
        case $option in -XX:+Use*GC) collector= ;; esac
    done
    if [ -f "$cache" ]; then classpath=$cache.jar:$classpath; else cache=; fi

    # The JVM decodes arguments and file names by the locale, whatever its options say.
    # shellcheck disable=SC2086 # The options are lists of words.
    exec env LC_ALL=C.UTF-8 "$java" "@$launcher/common.options" ${command_options:+"$command_options"} $collector $huge_pages \
        ${cache:+"-XX:AOTCache=$cache"} -Dwaybill.home="$root" ${JAVA_OPTS:-} -cp "$classpath" dev.waybill.cli.Main "$@"
}
