package dev.waybill.tests;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.opentest4j.TestAbortedException;

/** A real, small file system, which only processes started with its {@link #wrapper} see. It goes when they have. */
final class SmallDisk implements AutoCloseable {
    private final Process holder;
    private final Path fromOutside;

    /** Skips the test where a mount is not possible. */
    SmallDisk(Path folder, int megabytes) throws IOException {
        Files.createDirectories(folder);
        String script = "command -v nsenter >/dev/null && mount -t tmpfs -o size=" + megabytes
                + "m none \"$0\" && echo mounted && exec cat";
        try {
            holder = new ProcessBuilder("unshare", "-rm", "sh", "-c", script, folder.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new TestAbortedException("there is no unshare here", e);
        }
        String said = holder.inputReader().readLine();
        assumeTrue("mounted".equals(said), "nothing can be mounted here: " + said);
        fromOutside = Path.of("/proc/" + holder.pid() + "/root" + folder);
    }

    List<String> wrapper() {
        return List.of("nsenter", "-t", Long.toString(holder.pid()), "-U", "-m", "--preserve-credentials");
    }

    boolean has(String file) {
        return Files.exists(fromOutside.resolve(file));
    }

    /** Takes every byte that is free, as another program might. */
    void fill() throws IOException {
        try (OutputStream filler = Files.newOutputStream(fromOutside.resolve("filler"), CREATE, APPEND)) {
            byte[] block = new byte[1 << 16];
            assertThatIOException().isThrownBy(() -> {
                while (true) filler.write(block);
            });
        }
    }

    void free() throws IOException {
        Files.delete(fromOutside.resolve("filler"));
    }

    @Override
    public void close() {
        holder.destroyForcibly().onExit().join();
    }
}
