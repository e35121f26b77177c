package dev.waybill.benchmarks;

import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQGMO_WAIT;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQWI_UNLIMITED;

import dev.waybill.client.MqException;
import dev.waybill.client.mqi.Hconn;
import dev.waybill.client.mqi.Hobj;
import dev.waybill.client.mqi.MQGMO;
import dev.waybill.client.mqi.MQMD;
import dev.waybill.client.mqi.MQOD;
import dev.waybill.client.mqi.MQPMO;
import java.util.ArrayList;
import java.util.List;

/** Persistent messages on one queue through the MQI, with each put and each get committed by itself. */
record MqiFlow(int pairs, int size) implements Workload {
    @Override
    public void run(Trial trial) throws Exception {
        Ledger ledger = new Ledger(Flow.window(size));
        List<Hconn> connections = new ArrayList<>();
        try {
            while (connections.size() < 2 * pairs) connections.add(Hconn.conn(Waybill.url(trial.broker())));
            for (Hconn each : connections.subList(0, pairs)) get(trial, ledger, each);
            for (Hconn each : connections.subList(pairs, 2 * pairs)) put(trial, ledger, each);
            Figure figure = trial.measure();
            ledger.awaitAll(Trial.PATIENCE);
            trial.finish(figure);
        } finally {
            for (Hconn each : connections) each.close();
        }
    }

    private void put(Trial trial, Ledger ledger, Hconn hconn) throws MqException {
        Hobj queue = hconn.open(new MQOD(trial.queueName(0)), MQOO_OUTPUT);
        Payload payload = new Payload(size);
        trial.crew().drive(() -> {
            queue.put(new MQMD(), new MQPMO(MQPMO_SYNCPOINT), payload.body(ledger.issue(1)));
            hconn.cmit();
        });
    }

    private void get(Trial trial, Ledger ledger, Hconn hconn) throws MqException {
        Hobj queue = hconn.open(new MQOD(trial.queueName(0)), MQOO_INPUT_SHARED);
        Payload payload = new Payload(size);
        trial.crew().serve(() -> {
            MQGMO options = new MQGMO(MQGMO_SYNCPOINT | MQGMO_WAIT, MQWI_UNLIMITED);
            int sequence = payload.read(queue.get(new MQMD(), options).data());
            hconn.cmit();
            ledger.arrive(sequence);
            trial.crew().count(1);
        });
    }
}
