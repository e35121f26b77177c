package dev.waybill.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts and stops the JVMs of clients and peers, which all get the same flags. */
final class Jvm {
    static final String HEAP = "-Xmx2g";

    private static final int SECONDS_TO_STOP = 30;

    private Jvm() {}

    static ProcessBuilder command(Class<?> main, List<String> options, List<String> arguments) {
        return command(main, System.getProperty("java.class.path"), options, arguments);
    }

    static ProcessBuilder command(Class<?> main, String classPath, List<String> options, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options(options));
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    static List<String> options(List<String> more) {
        Stream<String> common = Stream.of(
                HEAP,
                "-XX:+UseParallelGC",
                "-XX:+UseCompactObjectHeaders",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow");
        return Stream.concat(common, more.stream()).toList();
    }

    /** Asks first, so that a profiler can write its recording. */
    static void stop(ProcessHandle process) {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, SECONDS_TO_STOP, TimeUnit.SECONDS)
                .join();
        kill(process);
    }

    static void kill(ProcessHandle process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        process.onExit().join();
    }

    /** Leaves no process behind, however this JVM exits. */
    static void killChildrenOnExit() {
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(Jvm::kill)));
    }
}
