package dev.waybill.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** Makes every sync of a broker's take 2 ms longer, with a library that is built by cc and preloaded. */
final class SlowDisk {
    private SlowDisk() {}

    static void impose(Job job, ProcessBuilder broker) throws IOException, InterruptedException {
        Path library = job.folder().resolve("slow-sync.so");
        Path source = job.root().resolve("benchmarks/src/main/c/slow-sync.c");
        Process compiler = new ProcessBuilder("cc", "-shared", "-fPIC", "-o", library.toString(), source.toString())
                .inheritIO()
                .start();
        if (compiler.waitFor() != 0) throw new IOException("cc could not build " + source);
        broker.environment().put("LD_PRELOAD", library.toString());
    }
}
