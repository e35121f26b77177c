package dev.waybill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.ListModel.Entry;
import dev.waybill.engine.ListModel.Want;
import dev.waybill.engine.ListModel.Work;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The engine, with its indexes, cursors and waiter lines, against a list that is scanned, while the queue changes. */
class EngineModelTest {
    @Property(tries = 400, seed = "2", shrinking = ShrinkingMode.OFF)
    void everyGetAndEveryWaitAgreesWithTheModel(@ForAll long seed) throws InvalidSelector {
        new History(seed, 400, 35).play();
    }

    @Property(tries = 12, seed = "3", shrinking = ShrinkingMode.OFF)
    void everyPlanAgreesWithAScanOnAQueueThatGrowsDeep(@ForAll long seed) throws InvalidSelector {
        new History(seed, 4000, 75).play();
    }

    private static final class History {
        private final class Client {
            App app = rig.connect();
            final Work work = new Work();
            final List<Consumer> consumers = new ArrayList<>();
        }

        private static final class Consumer {
            int handle;
            Selector selector;
            Want want;
            App.Call call;
        }

        private final Random random;
        private final RandomSelectors selectors;
        private final Rig rig;
        private final ListModel model = new ListModel();
        private final List<Client> clients = new ArrayList<>();
        private final int steps;
        private final int putPercent;
        private int messages;

        History(long seed, int steps, int putPercent) {
            this.steps = steps;
            this.putPercent = putPercent;
            random = new Random(seed);
            selectors = new RandomSelectors(random);
            rig = new Rig(new Capacity(
                    1 << 30, random.nextInt(4) == 0 ? random.nextInt(2000) : 1 << 30, 1 << 30, 100, 1 << 30));
            int diskShare = random.nextInt(4);
            rig.onDisk = position -> Long.hashCode(position * 0x9E3779B97F4A7C15L) >>> 30 < diskShare;
            rig.define("Q");
            for (int i = 0; i < 3; i++) clients.add(new Client());
        }

        void play() throws InvalidSelector {
            for (int step = 0; step < steps; step++) {
                Client client = clients.get(random.nextInt(clients.size()));
                if (random.nextInt(100) < putPercent) put(client);
                else act(client);
                for (Client each : clients) each.consumers.forEach(this::checkAnswer);
                int staged =
                        clients.stream().mapToInt(each -> each.work.puts.size()).sum();
                assertThat(rig.status("Q").depth()).isEqualTo(model.queue.size() + staged);
            }
            clients.forEach(this::vanish);
            checkBrowse("");
            assertThat(rig.storedMessages()).isEqualTo(model.queue.size());
        }

        private void act(Client client) throws InvalidSelector {
            int choice = random.nextInt(100);
            if (choice < 50) {
                get(client);
            } else if (choice < 68) {
                client.app.commit();
                model.commit(client.work);
            } else if (choice < 80) {
                client.app.backout();
                model.backout(client.work);
            } else if (choice < 86) {
                checkBrowse(selectors.selector(2));
            } else if (choice < 92) {
                rig.pass(random.nextInt(8000));
                model.setTime(rig.nowMillis);
            } else if (choice < 97 && !client.consumers.isEmpty()) {
                Consumer closing = client.consumers.remove(random.nextInt(client.consumers.size()));
                model.waiting.remove(closing.want);
                client.app.close(closing.handle);
            } else if (choice < 99) {
                vanish(client);
            } else {
                crash();
            }
        }

        private void put(Client client) {
            Message message = selectors
                    .addProperties(Message.builder())
                    .text("m" + messages++)
                    .priority(random.nextBoolean() ? 4 : random.nextInt(10))
                    .persistence(random.nextInt(4) == 0 ? Persistence.NOT_PERSISTENT : Persistence.PERSISTENT)
                    .lifetimeMillis(random.nextInt(8) == 0 ? random.nextInt(1, 20_000) : -1)
                    .build();
            boolean syncpoint = random.nextBoolean();
            Work work = syncpoint ? client.work : new Work();
            work.puts.add(new Entry(message, rig.nowMillis));
            client.app.put("Q", message, syncpoint ? Mqi.MQPMO_SYNCPOINT : 0);
            if (!syncpoint) model.commit(work);
        }

        private void get(Client client) throws InvalidSelector {
            List<Consumer> free = client.consumers.stream()
                    .filter(consumer -> consumer.want == null)
                    .toList();
            Consumer consumer =
                    free.isEmpty() || random.nextInt(8) == 0 ? open(client) : free.get(random.nextInt(free.size()));
            boolean syncpoint = random.nextBoolean();
            boolean wait = random.nextBoolean();
            consumer.want = new Want(consumer.selector, syncpoint ? client.work : null);
            model.get(consumer.want, wait);
            consumer.call = client.app.get(
                    consumer.handle,
                    GetOptions.of(syncpoint ? Mqi.MQGMO_SYNCPOINT : 0).waiting(wait ? -1 : 0));
        }

        private Consumer open(Client client) throws InvalidSelector {
            String text = random.nextInt(6) == 0 ? "" : selectors.selector(2);
            Consumer consumer = new Consumer();
            consumer.selector = Selector.parseOrNull(text);
            consumer.handle = client.app.select("Q", text);
            client.consumers.add(consumer);
            return consumer;
        }

        private void checkAnswer(Consumer consumer) {
            Want want = consumer.want;
            if (want == null) return;
            boolean waiting = model.waiting.contains(want);
            assertThat(shown(consumer.call.deliveries))
                    .as("%s", want.selector)
                    .isEqualTo(want.got == null ? "[]" : "[" + want.got + "]");
            assertThat(consumer.call.reason()).isEqualTo(waiting || want.got != null ? null : Reason.NO_MSG_AVAILABLE);
            if (!waiting) consumer.want = null;
        }

        private void checkBrowse(String selector) throws InvalidSelector {
            assertThat(shown(rig.connect().browse("Q", selector)))
                    .as(selector)
                    .isEqualTo(shown(rig.connect().browseByPages("Q", selector)))
                    .isEqualTo(model.matching(Selector.parseOrNull(selector)).toString());
        }

        private void vanish(Client client) {
            client.consumers.forEach(consumer -> model.waiting.remove(consumer.want));
            client.consumers.clear();
            model.backout(client.work);
            client.app.vanish();
            client.app = rig.connect();
        }

        private void crash() {
            rig.crashAndRestart();
            model.crash(clients.stream().map(client -> client.work).toList());
            clients.replaceAll(client -> new Client());
        }

        private static String shown(List<Delivery> deliveries) {
            return deliveries.stream()
                    .map(got -> got.message().text() + "/" + got.backoutCount())
                    .toList()
                    .toString();
        }
    }
}
