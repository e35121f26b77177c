package dev.waybill.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import picocli.CommandLine;

/**
 * Writes a jar of picocli's classes in Java 8's format, with stack maps. They are released in Java 5's, which the JVM
 * leaves out of its cache, and to load and verify them is then about half of a short command's time.
 */
public final class CacheablePicocli {
    private CacheablePicocli() {}

    public static void main(String[] args) throws IOException, URISyntaxException {
        try (ZipFile released =
                        new ZipFile(ClasspathCommand.jarOf(CommandLine.class).toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(Path.of(args[0])))) {
            for (ZipEntry entry : Collections.list(released.entries())) {
                if (!entry.getName().startsWith("picocli/") || !entry.getName().endsWith(".class")) continue;
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(withStackMaps(released.getInputStream(entry).readAllBytes()));
            }
        }
    }

    private static byte[] withStackMaps(byte[] old) {
        ClassTransform newer = (builder, element) -> builder.with(
                element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element);
        // Stack maps are made only for code that is written afresh.
        ClassTransform rewritten = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL);
        ClassFile format = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
        return format.transformClass(format.parse(old), newer.andThen(rewritten));
    }
}
