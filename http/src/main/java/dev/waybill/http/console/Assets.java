package dev.waybill.http.console;

import dev.waybill.http.Refusal;
import dev.waybill.http.Response;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's own files and its chart library's, read from their jars away from the engine's thread. */
final class Assets {
    private static final Pattern NAME =
            Pattern.compile("(?:(?:pages/)?[a-z-]+|(uPlot(?:\\.iife)?\\.min))\\.(html|css|js|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private Assets() {}

    static CompletableFuture<Response> answer(String path) {
        Matcher name = NAME.matcher(path.isEmpty() ? "index.html" : path);
        if (!name.matches()) throw Refusal.notFound();
        return CompletableFuture.supplyAsync(() -> {
            try (InputStream file = open((name.group(1) == null ? "" : chartFolder()) + name.group())) {
                return Response.of(
                        HttpResponseStatus.OK, TYPES.get(name.group(2)) + "; charset=utf-8", file.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static String chartFolder() throws IOException {
        try (InputStream file = open("/META-INF/maven/org.webjars.npm/uplot/pom.properties")) {
            Properties webJar = new Properties();
            webJar.load(file);
            return "/META-INF/resources/webjars/uplot/" + webJar.getProperty("version") + "/dist/";
        }
    }

    private static InputStream open(String resource) {
        InputStream file = Assets.class.getResourceAsStream(resource);
        if (file == null) throw Refusal.notFound();
        return file;
    }
}
