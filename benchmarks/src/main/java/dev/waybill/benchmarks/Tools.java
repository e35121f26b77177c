package dev.waybill.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The median time of what an operator does: commands, MQSC, and the calls behind the console, with little and with much. */
record Tools() implements Workload {
    static final String TIMES = "tool-";
    static final List<String> ROWS = Stream.of(
                    "put-1",
                    "get-1",
                    "put-100k",
                    "get-100k",
                    "mqsc-1",
                    "define-5000",
                    "display-5000",
                    "metrics-5000",
                    "console-5000",
                    "rest-5m")
            .map(TIMES::concat)
            .toList();

    private static final int RUNS = 5;
    private static final int QUEUES = 5_000;

    @Override
    public Workload forWarmUp() {
        return _ -> {};
    }

    @Override
    public void run(Trial trial) throws Exception {
        String queue = trial.queueName(0);
        for (int count : List.of(1, 100_000)) {
            String lines = ("x".repeat(99) + "\n").repeat(count);
            String size = count == 1 ? "1" : "100k";
            time(trial, "put-" + size, () -> waybill(trial, lines, "put", queue));
            time(trial, "get-" + size, () -> expect(waybill(trial, "", "get", queue, "--count", "" + count), lines));
        }
        time(trial, "mqsc-1", () -> expect(waybill(trial, "DISPLAY QMGR", "mqsc"), "QM0"));
        String script = IntStream.rangeClosed(1, QUEUES)
                .mapToObj(i -> "DEFINE QLOCAL(T." + i + ") REPLACE\n")
                .collect(Collectors.joining());
        String last = "T." + QUEUES;
        time(trial, "define-5000", () -> waybill(trial, script, "mqsc"));
        time(trial, "display-5000", () -> expect(waybill(trial, "DISPLAY QLOCAL(*) ALL", "mqsc"), last));
        overHttp(trial, queue, last);
        trial.finish();
    }

    private static void overHttp(Trial trial, String queue, String lastQueue) throws Exception {
        int port = trial.broker().ports.getFirst();
        String site = "http://127.0.0.1:" + Waybill.httpPort(port);
        String credentials = Base64.getEncoder().encodeToString(("admin:" + Waybill.token(port)).getBytes(UTF_8));
        HttpRequest.Builder any = HttpRequest.newBuilder()
                .headers("Authorization", "Basic " + credentials, "ibm-mq-rest-csrf-token", "any")
                .headers("Content-Type", "text/plain", "X-Waybill-CSRF", "any");
        try (HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .cookieHandler(new CookieManager())
                .build()) {
            time(
                    trial,
                    "metrics-5000",
                    () -> expect(call(http, any, "GET", site + "/metrics?queues=" + 2 * QUEUES, ""), lastQueue));
            String session = call(http, any, "POST", site + "/console/api/sign-in", "");
            any.setHeader(
                    "X-Waybill-CSRF",
                    new ObjectMapper().readTree(session).get("csrf").asText());
            time(
                    trial,
                    "console-5000",
                    () -> expect(call(http, any, "POST", site + "/console/api/queues", ""), lastQueue));
            String messages = site + "/ibmmq/rest/v3/messaging/qmgr/QM0/queue/" + queue + "/message";
            String body = "x".repeat(5_000_000);
            time(trial, "rest-5m", () -> {
                call(http, any, "POST", messages, body);
                expect(call(http, any, "DELETE", messages, ""), body);
            });
        }
    }

    private static void time(Trial trial, String row, Crew.Step step) throws Exception {
        List<Double> seconds = new ArrayList<>();
        while (seconds.size() < RUNS) {
            Stopwatch stopwatch = trial.stopwatch();
            step.run();
            seconds.add(stopwatch.seconds());
        }
        trial.report(
                trial.figure(TIMES + row, seconds.stream().sorted().toList().get(RUNS / 2)));
    }

    private static void expect(String output, String part) {
        if (!output.contains(part)) throw new IllegalStateException("the output lacks what was asked for");
    }

    private static String waybill(Trial trial, String input, String... arguments) throws Exception {
        Job job = trial.broker().job;
        Path in = Files.writeString(job.folder().resolve("input"), input);
        ProcessBuilder command = new ProcessBuilder(
                Stream.concat(Stream.of(job.root().resolve("waybill").toString()), Stream.of(arguments))
                        .toList());
        command.environment().put("WAYBILL_URL", Waybill.url(trial.broker()));
        Process process = command.redirectInput(in.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) throw new IOException("waybill " + arguments[0] + " failed");
        return output;
    }

    private static String call(HttpClient http, HttpRequest.Builder any, String method, String url, String body)
            throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                any.copy()
                        .uri(URI.create(url))
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) throw new IOException(url + ": " + response.body());
        return response.body();
    }
}
