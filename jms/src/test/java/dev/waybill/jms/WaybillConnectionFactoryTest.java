package dev.waybill.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class WaybillConnectionFactoryTest {
    @Test
    void itSurvivesSerializationAndNeverShowsItsPassword() throws Exception {
        var factory = new WaybillConnectionFactory();
        factory.setUrl("waybill://app:secret@127.0.0.1:1500");
        factory.setAllowedPackages("com.example");
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(factory);
        }

        var copy = (WaybillConnectionFactory)
                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(copy.getUrl()).isEqualTo(factory.getUrl());
        assertThat(copy.getAllowedPackages()).isEqualTo("com.example");
        assertThat(copy.toString()).contains("127.0.0.1:1500").doesNotContain("secret");
    }

    @Test
    void aMalformedUrlIsRefusedAtOnce() {
        assertThatThrownBy(() -> new WaybillConnectionFactory("tcp://localhost"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("waybill://");
    }
}
