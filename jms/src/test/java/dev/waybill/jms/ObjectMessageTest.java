package dev.waybill.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.File;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class ObjectMessageTest {
    record Order(String item) implements Serializable {}

    @Test
    void theJdksValuesAndCollectionsNeedNoPermission() throws Exception {
        var value = new ArrayList<Object>(List.of(
                "a",
                1,
                BigDecimal.TEN,
                new UUID(1, 2),
                ZonedDateTime.parse("2027-01-02T03:04:05+01:00[Europe/Paris]"),
                Map.of("k", Set.of(2L)),
                new HashMap<>(Map.of(1, 2)),
                new HashSet<>(Set.of(1)),
                new TreeMap<>(Map.of(1, 2)),
                Arrays.asList("x", "y"),
                new ConcurrentHashMap<>(Map.of(1, 2)),
                EnumSet.of(DayOfWeek.MONDAY)));

        assertThat(received(value, "").getObject()).isEqualTo(value);
    }

    @Test
    void anApplicationsClassNeedsItsPackageAllowed() throws Exception {
        var orders = new ArrayList<>(List.of(new Order("tea")));

        assertThatThrownBy(received(orders, "dev.way")::getObject)
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContaining("add dev.waybill.jms to the connection factory's allowedPackages");
        assertThat(received(orders, "com.example, dev.waybill").getObject()).isEqualTo(orders);
    }

    @Test
    void aJdkClassThatIsNoValueIsRefused() throws Exception {
        assertThatThrownBy(received(new File("x"), "")::getObject).hasMessageContaining("java.io.File may not");
    }

    @Test
    void anArrayLongerThanItsBodyIsRefusedBeforeItIsAllocated() throws Exception {
        var sent = new WaybillObjectMessage();
        sent.setObject(new long[0]);
        var wire = Transit.encode(sent);
        ByteBuffer.wrap(wire.encoded()).putInt(wire.length() - Integer.BYTES, 2_000_000_000);

        assertThatThrownBy(((ObjectMessage) Transit.receive(wire, ""))::getObject)
                .hasMessageContaining("an array of 2000000000");
    }

    @Test
    void aSenderReadsBackASnapshotOfItsOwnObject() throws Exception {
        var orders = new ArrayList<>(List.of(new Order("tea")));
        var message = new WaybillObjectMessage();
        message.setObject(orders);
        orders.clear();

        assertThat(message.getObject()).isEqualTo(List.of(new Order("tea")));
    }

    private static ObjectMessage received(Serializable value, String allowedPackages) throws JMSException {
        var sent = new WaybillObjectMessage();
        sent.setObject(value);
        return (ObjectMessage) Transit.receive(Transit.encode(sent), allowedPackages);
    }
}
