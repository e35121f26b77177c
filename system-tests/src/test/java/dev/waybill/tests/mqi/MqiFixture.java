package dev.waybill.tests.mqi;

import static dev.waybill.protocol.Mqi.MQFMT_STRING;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.client.MqException;
import dev.waybill.client.mqi.Got;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import dev.waybill.protocol.Reason;
import dev.waybill.tests.LocalQueueManager;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One queue manager for each class, and for each test a connection over a socket and a queue of its own. */
abstract class MqiFixture {
    static final int ALL_WAYS = MQOO_OUTPUT | MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_INQUIRE;
    private static final AtomicInteger QUEUES = new AtomicInteger();

    static LocalQueueManager server;

    final ExecutorService threads = Executors.newCachedThreadPool();
    final String name = "Q" + QUEUES.incrementAndGet();
    Hconn hconn;
    Hobj queue;

    @BeforeAll
    static void start(@TempDir Path data) throws Exception {
        server = new LocalQueueManager(data);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void connect() throws Exception {
        server.mqsc("DEFINE QLOCAL(" + name + ")");
        hconn = Hconn.conn(server.url() + "?application=shop");
        queue = hconn.open(new MQOD(name), ALL_WAYS);
    }

    @AfterEach
    void disconnect() throws Exception {
        threads.shutdownNow();
        hconn.close();
    }

    void alter(String attributes) throws MqException {
        server.mqsc("ALTER QLOCAL(" + name + ") " + attributes);
    }

    Hobj define(String suffix, int options) throws MqException {
        server.mqsc("DEFINE QLOCAL(" + name + suffix + ")");
        return hconn.open(new MQOD(name + suffix), options);
    }

    long depth() throws MqException {
        return server.status(name, "CURDEPTH");
    }

    static MQMD textMd() {
        MQMD md = new MQMD();
        md.format = MQFMT_STRING;
        return md;
    }

    static MQMD flagged(int flags) {
        MQMD md = textMd();
        md.msgFlags = flags;
        return md;
    }

    static Reason put(Hobj to, MQMD md, int options, String text) throws MqException {
        return to.put(md, new MQPMO(options), text.getBytes(UTF_8));
    }

    MQMD put(String text) throws MqException {
        MQMD md = textMd();
        put(queue, md, MQPMO_NONE, text);
        return md;
    }

    /** One piece of a group, numbered by the application. */
    void piece(String group, int sequence, int offset, int flags, String text) throws MqException {
        MQMD md = flagged(flags);
        md.groupId = group.getBytes(UTF_8);
        md.msgSeqNumber = sequence;
        md.offset = offset;
        put(queue, md, MQPMO_NONE, text);
    }

    static String text(Got got) {
        return new String(got.data(), UTF_8);
    }

    String get(int options) throws MqException {
        return text(queue.get(new MQMD(), new MQGMO(options)));
    }

    static List<String> drain(Hobj from, int options) throws MqException {
        List<String> texts = new ArrayList<>();
        try {
            while (true) texts.add(text(from.get(new MQMD(), new MQGMO(options))));
        } catch (MqException e) {
            if (e.reason() != Reason.NO_MSG_AVAILABLE) throw e;
            return texts;
        }
    }

    static void fails(int reason, ThrowingCallable verb) {
        assertThatThrownBy(verb).isInstanceOf(MqException.class).hasMessageStartingWith(reason + " ");
    }
}
