package dev.waybill.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientUrlTest {
    @Test
    void everyPartIsRead() {
        ClientUrl url = ClientUrl.parse(
                " waybill://app:p%40s+s:w@one:1,two,[::1]:3/?heartbeatMillis=500&application=pay%20roll\n");

        assertThat(url).hasToString("waybill://one:1,two:1414,[::1]:3");
        assertThat(url.user()).isEqualTo("app");
        assertThat(url.password()).isEqualTo("p@s+s:w");
        assertThat(url.heartbeatMillis()).isEqualTo(500);
        assertThat(url.application()).isEqualTo("pay roll");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tcp://me:secret@host:1414 | must have the form",
                "waybill://me:secret?@host | must have the form",
                "waybill://me:secret%@host | write % as %25",
                "waybill://me:secret@host:99999 | port must be a number from 1 to 65535",
                "waybill://me:secret@one,,two | address 2",
                "waybill://me:secret@host?heartbeatMilis=5 | did you mean heartbeatMillis?"
            })
    void aMistakeIsNamedWithoutThePassword(String url, String cause) {
        assertThatThrownBy(() -> ClientUrl.parse(url))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("secret");
    }
}
