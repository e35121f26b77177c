package dev.waybill.admin;

import dev.waybill.protocol.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a qm.ini file. A mistake is noted and passed over, and a setting that could not be honoured is refused.
 *
 * @param values by key, of those settings that have an effect
 */
public record QmIni(Map<String, String> values, List<String> mistakes, List<String> refusals) {
    public static final QmIni NONE = new QmIni(Map.of(), List.of(), List.of());

    private static final int PAGE_BYTES = 4096;
    private static final String ANY = "";

    /** To pass over a mistake in one of these would weaken security, or put the log on a disk not meant for it. */
    private static final List<String> VITAL = List.of("SecureCommsOnly", "LogPath");

    /** Each stanza's keys, with a range or some words after a key whose value is checked. A stanza with no keys takes any. */
    private static final Map<String, Map<String, String>> STANZAS = table("""
      Log LogPath LogFilePages=64-65535 LogPrimaryFiles=2-510 LogSecondaryFiles=1-509 LogBufferPages=0-4096 LogWriteIntegrity=SingleWrite,DoubleWrite,TripleWrite LogType=CIRCULAR,LINEAR LogManagement
      Channels MaxChannels=1-999999999 MaxActiveChannels=1-999999999 MaxInitiators MQIBindType PipeLineLength AdoptNewMCA AdoptNewMCATimeout AdoptNewMCACheck ChlauthEarlyAdopt ChlauthIgnoreUserCase ChlauthIssueWarn PasswordProtection IgnoreSeqNumberMismatch
      TCP SecureCommsOnly=YES,NO,TRUE,FALSE,Y,N,T,F ListenerBacklog=0-65535 SvrSndBuffSize=0-999999999 SvrRcvBuffSize=0-999999999 KeepAlive Port Connect_Timeout DNSLookupOnError SndBuffSize RcvBuffSize RcvSndBuffSize RcvRcvBuffSize ClntSndBuffSize ClntRcvBuffSize
      TuningParameters DefaultQBufferSize=0-104857600 DefaultPQBufferSize=0-104857600 ImplSyncOpenOutput ExpiryInterval FileLock FileLockHeartBeatLen SuppressDspAuthFail UniformClusterName OAMLdapConnectTimeout OAMLdapQueryTimeLimit OAMLdapResponseWarningTime
      ExitPath ExitsDefaultPath ExitsDefaultPath64
      Service Name EntryPoints SecurityPolicy SharedBindingsUserId FastpathBindingsUserId
      ServiceComponent Service Name Module ComponentDataSize
      SSL
      InstanceData
      Subpool
      QMErrorLog
      DiagnosticMessages
      Connection
      JWKS
      ApiExitLocal
      ApiExitCommon
      XAResourceManager
      AutoCluster
      AutoConfig
      NativeHAInstance
      NativeHALocalInstance""");

    /** Why a stanza, or one of its keys, is refused. */
    private static final Map<String, String> REFUSED = Map.of(
            "ApiExitLocal",
            "exits are not run",
            "ApiExitCommon",
            "exits are not run",
            "XAResourceManager",
            "the queue manager coordinates no database; use a transaction manager with its XA resource",
            "AutoCluster",
            "there are no clusters",
            "AutoConfig",
            "give the script with --mqsc",
            "NativeHAInstance",
            "start a queue sharing group with --group instead",
            "NativeHALocalInstance",
            "start a queue sharing group with --group instead",
            "Module",
            "only the stock authorization service, amqzfu, is built in",
            "AllowedCipherSpecs",
            "the JDK chooses the ciphers",
            "OCSPAuthentication",
            "revocation is not checked");

    public static QmIni parse(String text) {
        QmIni ini = new QmIni(new HashMap<>(), new ArrayList<>(), new ArrayList<>());
        String stanza = "";
        // People comment the headings out and leave the keys, which still say what they mean.
        String commented = "";
        int number = 0;
        for (String whole :
                text.replace("\uFEFF", "").replace('\u00A0', ' ').lines().toList()) {
            String at = "line " + ++number + ": ";
            String line = whole.strip();
            Matcher heading =
                    Pattern.compile("([#;]?)\\s*(\\w+)\\s*:\\s*([^=]*)").matcher(line);
            if (line.indexOf('\0') >= 0)
                return new QmIni(Map.of(), List.of(), List.of(at + "the text is not UTF-8; save the file as UTF-8"));
            if (heading.matches()) {
                String known = among(STANZAS.keySet(), heading.group(2));
                boolean real = heading.group(1).isEmpty();
                if (real) stanza = known;
                if (real || !known.isEmpty()) commented = known;
                if (real && known.isEmpty())
                    ini.mistakes.add(at + heading.group(2) + " is not a stanza"
                            + Names.suggest(heading.group(2), STANZAS.keySet()));
                else if (real && !heading.group(3).matches("([#;].*)?"))
                    ini.mistakes.add(at + heading.group(3) + " follows the heading " + known);
            } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith(";"))
                ini.take(at, line.replaceFirst("\\s+[#;].*", ""), commented, stanza);
        }
        return new QmIni(
                Map.copyOf(ini.values),
                List.copyOf(ini.mistakes),
                ini.refusals.stream().distinct().toList());
    }

    public @Nullable Path logPath() {
        return values.containsKey("LogPath") ? Path.of(values.get("LogPath")) : null;
    }

    public int logFileBytes(int otherwise) {
        return number("LogFilePages", otherwise / PAGE_BYTES) * PAGE_BYTES;
    }

    /** The most log that may be in use before senders wait. With one of the two counts given, the other has MQ's default. */
    public long activeLogBytes(int fileBytes, long otherwise) {
        return values.containsKey("LogPrimaryFiles") || values.containsKey("LogSecondaryFiles")
                ? (long) fileBytes * (number("LogPrimaryFiles", 3) + number("LogSecondaryFiles", 2))
                : otherwise;
    }

    public boolean keepsLog() {
        return "LINEAR".equals(values.get("LogType"));
    }

    public int maxChannels() {
        return Math.min(number("MaxChannels", Integer.MAX_VALUE), number("MaxActiveChannels", Integer.MAX_VALUE));
    }

    public boolean requiresTls() {
        return values.getOrDefault("SecureCommsOnly", "NO").matches("[YT].*");
    }

    public int number(String key, int otherwise) {
        return values.containsKey(key) ? Integer.parseInt(values.get(key)) : otherwise;
    }

    private void take(String at, String line, String nearest, String real) {
        String[] pair = line.split("\\s*=\\s*", 2);
        if (pair.length < 2) {
            mistakes.add(at + line + " is not Key=value, or a heading with its colon");
            return;
        }
        // A key that belongs to just one stanza is understood under any heading.
        String stanza = Stream.of(
                        keysOf(nearest).isEmpty() ? "" : nearest,
                        keysOf(real).isEmpty() ? "" : real,
                        "Log",
                        "Channels",
                        "TCP",
                        real)
                .filter(each -> !among(keysOf(each).keySet(), pair[0]).isEmpty()
                        || (each.equals(real) && !each.isEmpty() && keysOf(each).isEmpty()))
                .findFirst()
                .orElse(nearest);
        String key = among(keysOf(stanza).keySet(), pair[0]);
        String value = pair[1].replaceFirst("^([\"'])(.*)\\1$", "$2");
        String refused = REFUSED.containsKey(stanza) ? stanza : among(REFUSED.keySet(), pair[0]);
        if (pair[0].equalsIgnoreCase("CDPCheckExtensions") && value.equalsIgnoreCase("YES"))
            refusals.add(at + "CDPCheckExtensions is refused, since revocation is not checked");
        if (!refused.isEmpty() && !value.matches("(?i)(.*[/\\\\])?amqzfu(\\.\\w+)?|OPTIONAL|NO"))
            refusals.add(
                    (refused.equals(stanza) ? "stanza " : at) + refused + " is refused, since " + REFUSED.get(refused));
        else if (key.isEmpty() && !Names.suggest(pair[0], VITAL).isEmpty())
            refusals.add(at + pair[0] + " is not a key" + Names.suggest(pair[0], VITAL));
        else if (!key.isEmpty()) check(at, key, keysOf(stanza).getOrDefault(key, ANY), value);
        else if (stanza.isEmpty() || !keysOf(stanza).isEmpty())
            mistakes.add(
                    at + pair[0] + " is not a key" + (stanza.isEmpty() ? " of any stanza above it" : " of " + stanza)
                            + Names.suggest(pair[0], keysOf(stanza).keySet()));
    }

    private void check(String at, String key, String domain, String value) {
        String[] ends = domain.split("-", -1);
        List<String> words = List.of(domain.split(",", -1));
        if (key.equals("LogPath")) {

            if (Path.of(value).isAbsolute()) values.put(key, value);
            else refusals.add(at + "LogPath must be a whole path on this system, and " + value + " is not");
        } else if (ends.length == 2) {
            if (value.matches("\\d{1,9}")
                    && Integer.parseInt(value) >= Integer.parseInt(ends[0])
                    && Integer.parseInt(value) <= Integer.parseInt(ends[1])) values.put(key, value);
            else mistakes.add(at + key + " must be a number from " + ends[0] + " to " + ends[1] + ", not " + value);
        } else if (!domain.equals(ANY)) {
            if (among(words, value).isEmpty())
                (VITAL.contains(key) ? refusals : mistakes)
                        .add(at + value + " is not a value of " + key + Names.suggest(value, words) + "; use one of "
                                + String.join(", ", words));
            else values.put(key, among(words, value));
        }
    }

    private static Map<String, String> keysOf(String stanza) {
        return STANZAS.getOrDefault(stanza, Map.of());
    }

    /** As it is properly written, or blank. */
    private static String among(Collection<String> known, String word) {
        return known.stream().filter(word::equalsIgnoreCase).findFirst().orElse("");
    }

    private static Map<String, Map<String, String>> table(String text) {
        return text.lines()
                .map(line -> List.of(line.split(" ", -1)))
                .collect(Collectors.toMap(
                        words -> words.get(0),
                        words -> words.stream()
                                .skip(1)
                                .map(key -> (key + "=").split("=", -1))
                                .collect(Collectors.toMap(key -> key[0], key -> key[1]))));
    }
}
