#!/bin/sh
# Defines a queue, puts a message and gets it back, with curl:
#   PASSWORD=$(./waybill token) examples/rest.sh
set -eu
base=${BASE:-http://127.0.0.1:9414}/ibmmq/rest/v3
mq() { curl --silent --show-error --fail --user "admin:$PASSWORD" --header 'ibm-mq-rest-csrf-token: any' "$@"; }

mq "$base/admin/action/qmgr/QM1/mqsc" --header 'Content-Type: application/json' --output /dev/null \
    --data '{"type": "runCommand", "parameters": {"command": "DEFINE QLOCAL(ORDERS)"}}'

mq "$base/messaging/qmgr/QM1/queue/ORDERS/message" --header 'Content-Type: text/plain' \
    --header 'ibm-mq-md-correlationId: order-7' --header 'ibm-mq-usr: region;"EU";string' --data-binary 'tea'

mq "$base/messaging/qmgr/QM1/queue/ORDERS/message?correlationId=order-7&wait=5000" --request DELETE
echo
