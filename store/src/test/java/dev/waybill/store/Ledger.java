package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Persistence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** What applications have been promised, and the check that a restart keeps those promises. */
final class Ledger {
    static final class Unit {
        final List<Integer> puts = new ArrayList<>();
        final List<Integer> gets = new ArrayList<>();
    }

    /** Where the queue manager moves a message that was backed out too often. */
    static final String POISON = "POISON";

    /** It subscribes to every publication, and nothing gets from it. */
    static final String COPIES = "COPIES";

    private final Set<Integer> present = new HashSet<>();
    private final Set<Integer> published = new HashSet<>();
    private final Set<Integer> consumed = new HashSet<>();
    private final Set<Integer> delivered = new HashSet<>();
    private final Map<Integer, Integer> backouts = new HashMap<>();
    private final Map<Integer, Integer> commitOrder = new HashMap<>();
    private final List<Unit> inDoubt = new ArrayList<>();
    private int lastOrder;

    /** Everything about a message follows from its number. A few are longer than a log file. */
    static Message message(int number) {
        Random random = new Random(number * 7919L);
        byte[] body = new byte[random.nextInt(30) == 0 ? random.nextInt(50_000) : random.nextInt(3000)];
        random.nextBytes(body);
        return Message.builder()
                .property("n", number)
                .property("shade", number % 3)
                .persistence(isPersistent(number) ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT)
                .lifetimeMillis(expires(number) ? 30 : -1)
                .body(body)
                .build();
    }

    static boolean isPublication(int number) {
        return number % 7 == 0;
    }

    static int numberOf(Delivery delivery) {
        int number = (Integer) delivery.message().property("n");
        assertThat(delivery.message().bodyView())
                .as("the body of %d", number)
                .isEqualTo(message(number).bodyView());
        return number;
    }

    void got(Unit unit, Delivery delivery) {
        int number = numberOf(delivery);
        assertThat(consumed.contains(number))
                .as("%d was consumed already", number)
                .isFalse();
        // A commit that had it must have been refused, though its application may never hear so.
        inDoubt.removeIf(earlier -> earlier.gets.contains(number));
        delivered.add(number);
        unit.gets.add(number);
    }

    void committing(Unit unit) {
        for (int number : unit.puts) commitOrder.put(number, ++lastOrder);
        if (!inDoubt.contains(unit)) inDoubt.add(unit);
    }

    void committed(Unit unit) {
        inDoubt.remove(unit);
        present.addAll(unit.puts);
        unit.puts.stream()
                .filter(number -> isPublication(number) && lasts(number))
                .forEach(published::add);
        for (int number : unit.gets)
            assertThat(consumed.add(number)).as("%d is consumed once", number).isTrue();
    }

    void backedOut(Unit unit) {
        inDoubt.remove(unit);
        for (int number : unit.gets) backouts.merge(number, 1, Integer::sum);
    }

    /** Whether a unit of work leaves anything that a restart must find. */
    static boolean isDurable(Unit unit) {
        return unit.puts.stream().anyMatch(Ledger::lasts) || unit.gets.stream().anyMatch(Ledger::lasts);
    }

    void checkAfterRestart(Map<String, List<Delivery>> queues) {
        Set<Integer> found = new HashSet<>();
        List<Integer> copies = new ArrayList<>();
        queues.forEach((name, queue) -> {
            for (Delivery delivery : queue) {
                int number = numberOf(delivery);
                if (name.equals(COPIES)) copies.add(number);
                else assertThat(found.add(number)).as("%d is doubled", number).isTrue();
                if (name.equals(COPIES) || name.equals(POISON)) continue;
                assertThat(delivery.backoutCount()).isGreaterThanOrEqualTo(backouts.getOrDefault(number, 0));
                if (delivered.contains(number))
                    assertThat(delivery.redelivered()).as("%d was out", number).isTrue();
            }
            if (!name.equals(POISON))
                assertThat(queue.stream()
                                .map(delivery -> commitOrder.get(numberOf(delivery)))
                                .toList())
                        .as(name)
                        .isSorted();
        });
        // Any sign that a unit in doubt was applied means that all of it must have been.
        for (Unit unit : List.copyOf(inDoubt)) {
            if (unit.puts.stream()
                            .anyMatch(number ->
                                    found.contains(number) || (isPersistent(number) && delivered.contains(number)))
                    || unit.gets.stream().anyMatch(number -> lasts(number) && !found.contains(number))) {
                committed(unit);
            }
        }
        inDoubt.clear();
        present.removeIf(number -> !isPersistent(number) || consumed.contains(number));
        assertThat(present.containsAll(found))
                .as("%s are all in %s", found, present)
                .isTrue();
        assertThat(lasting(found)).isEqualTo(lasting(present));
        assertThat(lasting(copies)).isEqualTo(lasting(published));
    }

    private static List<Integer> lasting(Collection<Integer> numbers) {
        return numbers.stream().filter(Ledger::lasts).sorted().toList();
    }

    private static boolean lasts(int number) {
        return isPersistent(number) && !expires(number);
    }

    private static boolean expires(int number) {
        return number % 11 == 0;
    }

    private static boolean isPersistent(int number) {
        return number % 5 != 0;
    }
}
