package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.client.Receiver;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The demo's applications: four sound ones, and one for each wasteful habit. */
final class SampleApplications {
    /** Long enough for the slowest habit, a long unit of work, to show. */
    static final int BRISK_MILLIS = 11_500;

    private static final List<String> QUEUES = List.of(
            "ORDERS",
            "ORDERS.REPLY",
            "ORDERS.INITQ",
            "AUDIT",
            "PRICES",
            "NOTICES",
            "STATEMENTS",
            "INVOICES",
            "REFUNDS",
            "PARCELS",
            "LEDGER");
    private static final int BOTH = Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_OUTPUT;
    private static final int BRISK_PAUSE_MILLIS = 30;
    private static final int GENTLE_PAUSE_MILLIS = 500;

    private interface Step {
        void take() throws MqException, InterruptedException;
    }

    /** Opens what it needs on a connection that lasts, and returns what it then repeats. */
    private interface Application {
        Step begin(QueueManager app) throws MqException;
    }

    private final String url;
    private final CountDownLatch stop;
    private final Consumer<String> complaints;
    private final List<Thread> threads = new ArrayList<>();
    private long startNanos;

    SampleApplications(String url, CountDownLatch stop, Consumer<String> complaints) {
        this.url = url;
        this.stop = stop;
        this.complaints = complaints;
    }

    void start() throws MqException, Failure {
        stock();
        startNanos = System.nanoTime();
        startSoundOnes();
        startWastefulOnes();
    }

    /** Call this once they have been told to stop. */
    void join() throws InterruptedException {
        for (Thread thread : threads) thread.join();
    }

    private void stock() throws MqException, Failure {
        try (QueueManager app = connect("demo-setup")) {
            for (String queue : QUEUES) Displays.run(app, "DEFINE QLOCAL(" + queue + ")");
            QueueHandle invoices = app.open("INVOICES", Mqi.MQOO_OUTPUT);
            for (int i = 1; i <= 500; i++)
                invoices.put(
                        Message.builder()
                                .property("customer", "shop-" + i)
                                .text("{\"invoice\":" + i + "}")
                                .build(),
                        Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE);
            app.commit();
            app.put1("ORDERS.INITQ", Message.ofText("ORDERS has work"), 0);
            app.put1("REFUNDS", Message.ofText("{\"refund\":\"not a number\"}"), 0);
            for (Reason why : List.of(Reason.Q_FULL, Reason.Q_FULL, Reason.PUT_INHIBITED)) {
                Message late = Message.ofText("{\"invoice\":\"late\"}");
                var header = DeadLetterHeader.of(
                        late, why.code(), "INVOICES", app.name(), app.name(), System.currentTimeMillis());
                app.put1("SYSTEM.DEAD.LETTER.QUEUE", header.addTo(late), 0);
            }
        }
    }

    private void startSoundOnes() {
        connecting("web-shop", app -> {
            Step order = ordering(app);
            return () -> {
                order.take();
                order.take();
            };
        });
        staying("mobile-gateway", this::ordering);
        run("order-service", () -> {
            try (QueueManager app = connect("order-service")) {
                Receiver in = app.receiver("ORDERS", null);
                QueueHandle out = app.open("ORDERS.REPLY", Mqi.MQOO_OUTPUT);
                while (stop.getCount() > 0) {
                    Delivery order = in.receive(1000);
                    if (order == null) continue;
                    out.put(
                            Message.builder()
                                    .correlId(order.message().msgId())
                                    .lifetimeMillis(60_000)
                                    .text("accepted")
                                    .build(),
                            Mqi.MQPMO_SYNCPOINT);
                    app.commit();
                }
            }
        });
        staying("order-monitor", app -> {
            QueueHandle in = app.open("ORDERS.INITQ", Mqi.MQOO_BROWSE);
            return () -> in.get(GetOptions.of(Mqi.MQGMO_BROWSE_FIRST).waiting(1000));
        });
    }

    private void startWastefulOnes() {
        connecting("health-check", app -> () -> {});
        connecting("audit-script", app -> putAndGet(app.open("AUDIT", BOTH)));
        staying("price-feed", app -> {
            QueueHandle in = app.open("PRICES", Mqi.MQOO_INPUT_SHARED);
            return () -> {
                try (QueueHandle out = app.open("PRICES", Mqi.MQOO_OUTPUT)) {
                    out.put(Message.ofText("tea 2.40"));
                }
                in.get(GetOptions.DEFAULT);
            };
        });
        staying("notice-poller", app -> {
            QueueHandle in = app.open("NOTICES", Mqi.MQOO_INPUT_SHARED);
            return () -> in.get(GetOptions.DEFAULT);
        });
        staying("statement-printer", app -> {
            QueueHandle queue = app.open("STATEMENTS", BOTH);
            return () -> {
                queue.put(Message.ofText("A line of a statement.\n".repeat(300)));
                queue.get(GetOptions.DEFAULT.intoBufferOf(4096));
                queue.get(GetOptions.DEFAULT);
            };
        });
        staying("invoice-finder", app -> {
            QueueHandle queue = app.open("INVOICES", BOTH);
            return () -> {
                String customer = "-" + System.nanoTime();
                queue.put(Message.builder()
                        .property("customer", "urgent" + customer)
                        .text("{}")
                        .build());
                queue.get(GetOptions.DEFAULT.matching("customer LIKE '%" + customer + "'"));
            };
        });
        staying("refund-service", app -> {
            QueueHandle in = app.open("REFUNDS", Mqi.MQOO_INPUT_SHARED);
            return () -> {
                if (in.get(GetOptions.of(Mqi.MQGMO_SYNCPOINT).waiting(1000)) != null) app.backout();
            };
        });
        staying("parcel-sorter", app -> {
            QueueHandle queue = app.open("PARCELS", BOTH);
            QueueHandle seldom = app.open("PARCELS", Mqi.MQOO_INPUT_SHARED);
            return () -> {
                for (int i = 0; i < 10; i++) {
                    queue.put(Message.ofText("a parcel"), Mqi.MQPMO_SYNCPOINT | Mqi.MQPMO_ASYNC_RESPONSE);
                }
                app.commit();
                for (int i = 0; i < 10; i++) (i == 0 ? seldom : queue).get(GetOptions.of(Mqi.MQGMO_SYNCPOINT));
                app.commit();
            };
        });
        staying("ledger-batch", app -> {
            QueueHandle queue = app.open("LEDGER", BOTH);
            return () -> {
                queue.put(Message.ofText("the day's totals"), Mqi.MQPMO_SYNCPOINT);
                var _ = stop.await(BRISK_MILLIS - 1000, TimeUnit.MILLISECONDS);
                app.commit();
                queue.get(GetOptions.DEFAULT);
            };
        });
    }

    private Step ordering(QueueManager app) throws MqException {
        QueueHandle out = app.open("ORDERS", Mqi.MQOO_OUTPUT);
        QueueHandle in = app.open("ORDERS.REPLY", Mqi.MQOO_INPUT_SHARED);
        return () -> {
            Message order = Message.builder()
                    .msgId(app.newMsgId())
                    .set(Field.REPLY_TO_Q, in.name())
                    .text("{\"item\":\"tea\"}")
                    .build();
            out.put(order);
            in.get(GetOptions.DEFAULT.matchingCorrelId(order.msgId()).waiting(1000));
        };
    }

    private static Step putAndGet(QueueHandle queue) {
        return () -> {
            queue.put(Message.ofText("signed in"));
            queue.get(GetOptions.DEFAULT);
        };
    }

    private void staying(String name, Application application) {
        run(name, () -> {
            try (QueueManager app = connect(name)) {
                repeat(application.begin(app));
            }
        });
    }

    private void connecting(String name, Application application) {
        run(
                name,
                () -> repeat(() -> {
                    try (QueueManager app = connect(name)) {
                        application.begin(app).take();
                    }
                }));
    }

    private void repeat(Step step) throws MqException, InterruptedException {
        boolean brisk;
        do {
            step.take();
            brisk = System.nanoTime() - startNanos < TimeUnit.MILLISECONDS.toNanos(BRISK_MILLIS);
        } while (!stop.await(brisk ? BRISK_PAUSE_MILLIS : GENTLE_PAUSE_MILLIS, TimeUnit.MILLISECONDS));
    }

    private void run(String name, Step life) {
        Runnable task = () -> {
            try {
                life.take();
            } catch (MqException | InterruptedException e) {
                if (stop.getCount() > 0) complaints.accept(name + " has ended: " + e.getMessage());
            }
        };
        Thread thread = new Thread(task, name);
        threads.add(thread);
        thread.start();
    }

    private QueueManager connect(String application) throws MqException {
        return QueueManager.connect(url + "?reconnectMillis=0&application=" + application);
    }
}
