package dev.waybill.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An embedded queue manager's data folder. A temporary one is deleted at the close. */
record Home(Path path, boolean temporary) implements AutoCloseable {
    static Home at(@Nullable Path chosen) throws IOException {
        return chosen == null ? new Home(Files.createTempDirectory("waybill-"), true) : new Home(chosen, false);
    }

    @Override
    public void close() {
        if (!temporary) return;
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot delete the temporary data folder " + path, e);
        }
    }
}
