package dev.waybill.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the launcher as a user would, on a copy of the sources, so that it never rebuilds the jars under these tests. */
class LauncherTest {
    private static final Path SOURCES = Path.of("").toAbsolutePath().getParent();

    @TempDir
    static Path home;

    private static Path checkout;
    private static Path link;
    private static List<Result> firstRuns;

    @BeforeAll
    static void runTwiceAtOnceInAFreshCheckout() throws Exception {
        checkout = home.resolve("my checkout");
        try (Stream<Path> files = Files.walk(SOURCES, 1)) {
            for (Path top : files.toList()) {
                for (String part : List.of("pom.xml", "src/main", ".mvn", "waybill")) copy(top.resolve(part));
            }
        }
        link = Files.createSymbolicLink(
                Files.createDirectory(home.resolve("bin")).resolve("wb"), Path.of("../my checkout/waybill"));
        Process first = shell("\"$0\" classpath");
        Process second = shell("\"$0\" classpath");
        firstRuns = List.of(finish(first), finish(second));
    }

    @Test
    void twoFirstRunsShareOneBuild() {
        assertThat(firstRuns)
                .allMatch(run -> run.exit() == 0)
                .filteredOn(run -> run.err().contains("building"))
                .hasSize(1);
        assertThat(firstRuns.get(0).out()).isEqualTo(firstRuns.get(1).out());
        assertThat(jars(firstRuns.get(0))).hasSize(6).allMatch(Path::isAbsolute).allMatch(Files::isRegularFile);
    }

    @Test
    void theVersionIsTheBuildsAndBothCachesFit() throws Exception {
        // In this mode the JVM stops if it cannot use its cache.
        for (String arguments : List.of("--help", "try-group --help", "start --group=G --help")) {
            assertThat(finish(shell("JAVA_OPTS=-XX:AOTMode=on \"$0\" " + arguments)))
                    .matches(run -> run.exit() == 0 && run.out().startsWith("Usage: waybill"));
        }
        assertThat(finish(shell("\"$0\" --version")).out()).matches("Waybill \\d+\\.\\d+\\.\\S+\n");
    }

    @Test
    void aShortCommandTakesPicocliFromTheCacheAndLoadsNothingOfAGroups() throws Exception {
        Result run = finish(shell("JAVA_OPTS=-Xlog:class+load:file=classes.log \"$0\" put --help"));

        assertThat(run.exit()).isZero();
        assertThat(Files.readAllLines(home.resolve("classes.log")))
                .anyMatch(line -> line.endsWith(" picocli.CommandLine source: shared objects file"))
                .noneMatch(line -> line.contains("org.bouncycastle"));
    }

    @Test
    void aQueueManagerDoesNotReplayTheCompilationsOfItsCache() throws Exception {
        assertThat(finish(shell("JAVA_OPTS=-XX:+PrintFlagsFinal \"$0\" start --help | grep Training"))
                        .out())
                .containsPattern("AOTReplayTraining += false");
    }

    @ParameterizedTest
    @CsvSource({"17.0.2, true", "1.8.0_402, true", "24, false"})
    void anOlderJavaIsNamedWithOrWithoutAReleaseFile(String version, boolean hasRelease, @TempDir Path jdk)
            throws Exception {
        Path java = Files.createDirectory(jdk.resolve("bin")).resolve("java");
        Files.writeString(java, hasRelease ? "" : "#!/bin/sh\necho 'openjdk version \"" + version + "\" LTS' >&2\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        if (hasRelease) Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");

        assertThat(finish(shell("JAVA_HOME='" + jdk + "' \"$0\" --help")).failure())
                .endsWith("is Java " + version + "; install Java 25 or later, or set JAVA_HOME");
    }

    @Test
    void aChangedSourceIsBuiltIntoNewJarsAndABrokenOneStopsTheRun() throws Exception {
        Path before = jars(finish(shell("\"$0\" classpath"))).get(0);
        Path broken = Files.writeString(checkout.resolve("selector/src/main/java/Broken.java"), "class {");
        assertThat(finish(shell("\"$0\" classpath")))
                .matches(run ->
                        run.exit() == 1 && run.out().isEmpty() && run.err().contains("the build failed"));
        Files.delete(broken);

        assertThat(jars(finish(shell("\"$0\" classpath"))).get(0)).isNotEqualTo(before);
        assertThat(before).exists();
    }

    @Test
    void aQueueManagerStartsServesUtf8InTheCLocaleAndEndsAtSigterm() throws Exception {
        Files.writeString(home.resolve("queues.mqsc"), "nonsense\ndef ql(q1) replace\n");
        Process start = shell("JAVA_OPTS=-XX:+UseSerialGC exec \"$0\" start --port 0 --mqsc queues.mqsc 2>log");
        try {
            String ready = start.inputReader(UTF_8).readLine();
            assertThat(ready).contains("QM1 is ready");
            String url = "export WAYBILL_URL=" + ready.substring(ready.indexOf("waybill://"))
                    + "; e=$(printf '\\303\\251'); ";

            Result result = finish(shell(
                    url + "echo caf$e | \"$0\" put Q1 --property k=$e && \"$0\" get Q1 --json --selector \"k='$e'\""));

            assertThat(result.err()).isEmpty();
            assertThat(result.out()).contains("\"k\":\"é\"", "\"text\":\"café\"");
            assertThat(finish(shell(url + "\"$0\" token")).out()).matches("[0-9a-f]{64}\n");
            assertThat(finish(shell("\"$0\" start --port 0")).failure()).contains("in use");
            start.destroy();
            assertThat(start.waitFor()).isEqualTo(143);
            assertThat(home.resolve("log"))
                    .content()
                    .contains("queues.mqsc", "line 1")
                    .doesNotContain("WARNING");
        } finally {
            start.destroyForcibly().waitFor();
        }
    }

    private static Process shell(String script) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", script, link.toString()).directory(home.toFile());
        builder.environment()
                .putAll(Map.of("LC_ALL", "C", "XDG_DATA_HOME", home + "/data", "XDG_STATE_HOME", home + "/state"));
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder.start();
    }

    private static Result finish(Process process) throws Exception {
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out, err);
    }

    private static List<Path> jars(Result classpath) {
        return Stream.of(classpath.out().strip().split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    private static void copy(Path source) throws IOException {
        if (!Files.exists(source)) return;
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = checkout.resolve(SOURCES.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
