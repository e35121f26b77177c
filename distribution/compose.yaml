# A queue sharing group of three on one machine. WAYBILL_GROUP_KEY is its secret, of 32 characters or more.
name: waybill

x-member: &member
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  secrets: [group-key]
  configs: [members.mqsc]
  # Each member's command is added to this.
  entrypoint:
    - waybill
    - start
    - --bind=0.0.0.0
    - --mqsc=/members.mqsc
    - --group=QSG1
    - --group-key=/run/secrets/group-key
    - --members=QM1=qm1:2414,QM2=qm2:2414,QM3=qm3:2414
  healthcheck:
    test: [CMD, waybill, status]
    start_period: 1m

services:
  qm1:
    <<: *member
    command: [--name=QM1]
    ports: ["127.0.0.1:1414:1414", "127.0.0.1:9414:9414"]
    volumes: ["qm1:/var/lib/waybill"]
  qm2:
    <<: *member
    command: [--name=QM2]
    ports: ["127.0.0.1:1415:1414", "127.0.0.1:9415:9414"]
    volumes: ["qm2:/var/lib/waybill"]
  qm3:
    <<: *member
    command: [--name=QM3]
    ports: ["127.0.0.1:1416:1414", "127.0.0.1:9416:9414"]
    volumes: ["qm3:/var/lib/waybill"]

volumes:
  qm1:
  qm2:
  qm3:

secrets:
  group-key:
    environment: WAYBILL_GROUP_KEY

configs:
  members.mqsc:
    content: |
      * The host's clients do not arrive by a container's loopback. Use TLS instead if you publish the ports more widely.
      ALTER QMGR PLAINPWD(ANYWHERE)
