package dev.waybill.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Persistence;
import java.util.ArrayList;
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

    private final Set<Integer> present = new HashSet<>();
    private final Set<Integer> consumed = new HashSet<>();
    private final Set<Integer> delivered = new HashSet<>();
    private final Map<Integer, Integer> backouts = new HashMap<>();
    private final Map<Integer, Integer> commitOrder = new HashMap<>();
    private final List<Unit> inDoubt = new ArrayList<>();

    /** Everything about a message follows from its number. A few are longer than a log file. */
    static Message message(int number) {
        Random random = new Random(number * 7919L);
        byte[] body = new byte[random.nextInt(30) == 0 ? random.nextInt(50_000) : random.nextInt(3000)];
        random.nextBytes(body);
        Persistence persistence = isPersistent(number) ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT;
        return Message.builder()
                .property("n", number)
                .property("shade", number % 3)
                .persistence(persistence)
                .body(body)
                .build();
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
        assertThat(consumed).as("consumed already").doesNotContain(number);
        delivered.add(number);
        unit.gets.add(number);
    }

    void committing(Unit unit) {
        for (int number : unit.puts) commitOrder.put(number, commitOrder.size());
        inDoubt.add(unit);
    }

    void committed(Unit unit) {
        inDoubt.remove(unit);
        present.addAll(unit.puts);
        consumed.addAll(unit.gets);
    }

    void backedOut(Unit unit) {
        for (int number : unit.gets) backouts.merge(number, 1, Integer::sum);
    }

    void checkAfterRestart(List<List<Delivery>> queues) {
        Set<Integer> found = new HashSet<>();
        for (List<Delivery> queue : queues) {
            for (Delivery delivery : queue) {
                int number = numberOf(delivery);
                assertThat(found.add(number)).as("%d is doubled", number).isTrue();
                assertThat(delivery.backoutCount()).isGreaterThanOrEqualTo(backouts.getOrDefault(number, 0));
                if (delivered.contains(number))
                    assertThat(delivery.redelivered()).as("%d was out", number).isTrue();
            }
            assertThat(queue.stream()
                            .map(delivery -> commitOrder.get(numberOf(delivery)))
                            .toList())
                    .isSorted();
        }
        // Any sign that a unit in doubt was applied means that all of it must have been.
        for (Unit unit : List.copyOf(inDoubt)) {
            if (unit.puts.stream()
                            .anyMatch(number ->
                                    found.contains(number) || (isPersistent(number) && delivered.contains(number)))
                    || unit.gets.stream().anyMatch(number -> isPersistent(number) && !found.contains(number))) {
                committed(unit);
            }
        }
        inDoubt.clear();
        present.removeIf(number -> !isPersistent(number) || consumed.contains(number));
        assertThat(found).isEqualTo(present);
    }

    private static boolean isPersistent(int number) {
        return number % 5 != 0;
    }
}
