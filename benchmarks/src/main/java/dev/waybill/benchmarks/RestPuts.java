package dev.waybill.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.protocol.LocalToken;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Persistent puts of 1 KB by REST, each on a socket that is kept and each waiting for its answer, with native consumers as
 * in {@link Flow}. The client is bare, since it shares the processors with the queue manager.
 */
record RestPuts(int producers, int consumers) implements Workload {
    private static final int SIZE = 1024;
    private static final int DIGITS = 10;
    private static final int BLOCK = 16;
    private static final int WINDOW = 10_000;
    private static final String FILLING = "x".repeat(SIZE - DIGITS);

    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(WINDOW);
        Session session = trial.application(Session.AUTO_ACKNOWLEDGE);
        InetSocketAddress clients = new InetSocketAddress(
                InetAddress.getLoopbackAddress(), trial.broker().ports.get(0));
        String request = request(
                trial.queue(session, 0).getQueueName(), LocalToken.read(clients).orElseThrow());
        int port = Waybill.httpPort(clients.getPort());
        List<Socket> sockets = new ArrayList<>();
        try {
            for (int i = 0; i < consumers; i++) consume(trial, ledger);
            for (int i = 0; i < producers; i++) {
                sockets.add(new Socket(clients.getAddress(), port));
                produce(trial, ledger, sockets.get(i), request.getBytes(US_ASCII));
            }
            Figure figure = trial.measure();
            ledger.awaitAll(Trial.PATIENCE);
            trial.finish(figure);
        } finally {
            for (Socket socket : sockets) socket.close();
        }
    }

    private static String request(String queue, String token) {
        return String.join(
                "\r\n",
                "POST /ibmmq/rest/v3/messaging/qmgr/QM0/queue/" + queue.replace("queue:///", "") + "/message HTTP/1.1",
                "Host: 127.0.0.1",
                "Authorization: Basic " + Base64.getEncoder().encodeToString(("admin:" + token).getBytes(US_ASCII)),
                "ibm-mq-rest-csrf-token: any",
                "ibm-mq-md-persistence: persistent",
                "Content-Type: text/plain",
                "Content-Length: " + SIZE,
                "",
                FILLING + "0".repeat(DIGITS));
    }

    private static void produce(Trial trial, Ledger ledger, Socket socket, byte[] request) throws IOException {
        socket.setTcpNoDelay(true);
        byte[] answer = new byte[4096];
        trial.crew().drive(() -> {
            int first = ledger.issue(BLOCK);
            for (int sequence = first; sequence < first + BLOCK; sequence++) {
                for (int i = 1, left = sequence; i <= DIGITS; i++, left /= 10)
                    request[request.length - i] = (byte) ('0' + left % 10);
                socket.getOutputStream().write(request);
                awaitCreated(socket, answer);
            }
        });
    }

    /** The answer to a put has no body, so it ends with its head. */
    private static void awaitCreated(Socket socket, byte[] buffer) throws IOException {
        String answer = "";
        while (!answer.contains("\r\n\r\n")) {
            int count = socket.getInputStream().read(buffer);
            if (count < 0) throw new IOException("the queue manager closed the socket");
            answer += new String(buffer, 0, count, US_ASCII);
        }
        if (!answer.startsWith("HTTP/1.1 201")) throw new IOException("a put was refused: " + answer);
    }

    private static void consume(Trial trial, Ledger ledger) throws Exception {
        Trial.Source source = trial.source(trial.application(Session.DUPS_OK_ACKNOWLEDGE), 0);
        trial.crew().serve(() -> {
            ledger.arrive(sequenceOf(source.receive()));
            trial.crew().count(1);
        });
    }

    private static int sequenceOf(@Nullable Message message) throws Exception {
        String text = message instanceof TextMessage body ? body.getText() : "";
        if (text.length() != SIZE || !text.startsWith(FILLING))
            throw new IllegalStateException("a message arrived damaged");
        return Integer.parseInt(text, FILLING.length(), SIZE, 10);
    }
}
