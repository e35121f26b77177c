package dev.waybill.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Every attribute of every object and status. It drives parsing, checking, storage, display, completion, JSON and the
 * reference page.
 *
 * <p>A row has a keyword with the letters of the variants that have it, then its values and default, then its meaning.
 * A row with no meaning has no effect here. A meaning that starts with {@code !} says why the attribute is refused, as
 * a word that starts so is; one that starts with {@code *} is for administrators alone. N is 999999999.
 */
final class AttributeTable {
    private static final Map<Character, String> VARIANTS = variants(
            "L QLOCAL M QMODEL A QALIAS R QREMOTE S SDR V SVR E RCVR Q RQSTR C CLNTCONN N SVRCONN U CLUSSDR K CLUSRCVR P AMQP T MQTT"
                    + " O IDPWOS D IDPWLDAP X CRLLDAP Y OCSP k BLOCKUSER b BLOCKADDR s SSLPEERMAP a ADDRESSMAP u USERMAP g QMGRMAP");

    /** Every type of object has these too. */
    private static final List<String> OF_EVERY_OBJECT = List.of(
            "ALTDATE | given | The date of its last change",
            "ALTTIME | given | The time",
            "DESCR | text 64 | Any text");

    private static final String TEXT = """
[QMGR]
ACCTCONO | DISABLED,ENABLED
ACCTINT | 1-604800 = 1800 | Seconds in an interval of accounting
ACCTMQI | OFF,ON
ACCTQ | OFF,ON,NONE
ACTIVREC | MSG,QUEUE,DISABLED
ACTVCONO | DISABLED,ENABLED
ACTVTRC | OFF,ON
AUTHOREV | DISABLED,ENABLED | Whether a refusal with 2035 makes an event
CCSID | 1-65535 = 1208
CERTLABL | text 64 | * The alias of the key in SSLKEYR, if it has several
CERTVPOL | ANY,RFC5280
CHAD | DISABLED,ENABLED
CHADEV | DISABLED,ENABLED
CHADEXIT | text 128 | ! Exits are not run
CHLAUTH | ENABLED,DISABLED | * Whether the rules of SET CHLAUTH apply
CHLEV | DISABLED,ENABLED,EXCEPTION | Whether starting, stopping or blocking a channel makes an event
CLWLDATA | text 32
CLWLEXIT | text 128 | ! Exits are not run
CLWLLEN | 0-104857600 = 100
CLWLMRUC | 1-N = N
CLWLUSEQ | LOCAL,ANY | Whether a put to a cluster queue that has an instance here may go to another
CMDEV | DISABLED,ENABLED,NODISPLAY | Whether a command that succeeds makes an event
CONFIGEV | DISABLED,ENABLED | Whether creating, changing or deleting an object makes an event
CONNAUTH | name = SYSTEM.DEFAULT.AUTHINFO.IDPWOS | * The AUTHINFO that checks passwords. Blank checks them against the users too, and then uses MCAUSER
CUSTOM | text 128 | ! It could hold anything
DEADQ | name = SYSTEM.DEAD.LETTER.QUEUE | Takes what cannot be delivered
DEFCLXQ | SCTQ,CHANNEL
DEFXMITQ | name | The transmission queue to any queue manager that has no other route
IMGINTVL | 1-N,OFF = 60
IMGLOGLN | 1-N,OFF = OFF
IMGRCOVO | YES,NO
IMGRCOVQ | YES,NO
IMGSCHED | MANUAL,AUTO
INHIBTEV | DISABLED,ENABLED
INITKEY | secret 256
IPADDRV | IPV4,IPV6
KEYRPWD | secret 1024 | * The password of SSLKEYR
LOCALEV | DISABLED,ENABLED
LOGGEREV | DISABLED,ENABLED
MARKINT | 0-N,NOLIMIT = 5000
MAXHANDS | 0-N = 100000 | Open handles of one conversation
MAXMSGL | 32768-104857600 = 104857600 | The longest body
MAXPROPL | 0-104857600,NOLIMIT = NOLIMIT
MAXUMSGS | 1-N = 10000 | Messages in one unit of work
MONACLS | QMGR,OFF,LOW,MEDIUM,HIGH
MONCHL | OFF,NONE,LOW,MEDIUM,HIGH
MONQ | OFF,NONE,LOW,MEDIUM,HIGH
PARENT | name | ! There are no publish/subscribe hierarchies
PERFMEV | DISABLED,ENABLED | Whether queues make their depth and service interval events
PLAINPWD | LOOPBACK,ANYWHERE | * From where a password is taken without TLS
PSCLUS | ENABLED,DISABLED
PSMODE | ENABLED,COMPAT,!DISABLED | To stop publishing, give SYSTEM.BASE.TOPIC PUB(DISABLED)
PSNPMSG | DISCARD,KEEP
PSNPRES | NORMAL,SAFE,DISCARD,KEEP
PSRTYCNT | 0-N = 5
PSSYNCPT | IFPER,YES
REMOTEEV | DISABLED,ENABLED
REPOS | name | The cluster of which it is a full repository
REPOSNL | name | A namelist of such clusters
REVDNS | ENABLED,DISABLED
ROUTEREC | MSG,QUEUE,DISABLED
SCHINIT | QMGR,MANUAL
SCMDSERV | QMGR,MANUAL | Whether the command server starts with the queue manager
SSLCRLNL | name | ! Revocation is not checked
SSLCRYP | text 256 | ! Hardware key stores are not used
SSLEV | DISABLED,ENABLED
SSLFIPS | NO,YES | ! The JDK's providers are not certified
SSLKEYR | text 256 | * The key and the trusted certificates for TLS
SSLRKEYC | 0-N = 0
STATACLS | QMGR,OFF,LOW,MEDIUM,HIGH
STATCHL | OFF,NONE,LOW,MEDIUM,HIGH
STATINT | 1-604800 = 1800
STATMQI | OFF,ON
STATQ | OFF,ON,NONE
STRSTPEV | ENABLED,DISABLED
SUITEB | NONE,128_BIT,192_BIT | ! Suite B is not enforced
TREELIFE | 0-604000 = 1800
TRIGINT | 0-N = N | Milliseconds after which a put triggers a FIRST queue again
CMDLEVEL | given = 930 | The level of MQSC that is understood
COMMANDQ | given = SYSTEM.ADMIN.COMMAND.QUEUE | Where the command server takes MQSC
MAXPRTY | given = 9 | The highest priority
PLATFORM | given = UNIX | For scripts that ask
QSGNAME | status | Its queue sharing group, if any
VERSION | given = 09030000 | CMDLEVEL, in the form that scripts compare

[QLOCAL QMODEL QALIAS QREMOTE]
ACCTQ LM | QMGR,ON,OFF
BOQNAME LM | name | Where a poison message is moved. Blank is the dead-letter queue
BOTHRESH LM | 0-N = 0 | The backout count at which a message is poison; 0 is never
CAPEXPRY LM | 1-N,NOLIMIT = NOLIMIT | The longest that a message may live, in tenths of a second
CFSTRUCT LM | text 12 | The structure that holds a shared queue, if not DEFAULT. It cannot be altered
CLCHNAME LM | text 20
CLUSNL LAR | name | A namelist of the clusters that it is shared in
CLUSTER LAR | name | The cluster that it is shared in
CLWLPRTY LAR | 0-9 = 0 | Of the instances that can be reached, those with the highest are used
CLWLRANK LAR | 0-9 = 0 | Only the instances with the highest are used, reachable or not
CLWLUSEQ L | QMGR,LOCAL,ANY | Whether a put here may go to another instance in the cluster
CURDEPTH L | status | Messages on it, uncommitted puts included
CUSTOM | text 128 | ! It could hold anything; CAPEXPRY is an attribute of its own
DEFBIND LAR | OPEN,NOTFIXED,GROUP | Whether a handle's messages all go to one instance, to any, or a group at a time
DEFPRESP | SYNC,ASYNC
DEFPRTY | 0-9 = 0 | The priority of a message that gives none
DEFPSIST | YES,NO | The persistence of a message that gives none
DEFREADA LMA | NO,YES,DISABLED
DEFSOPT LM | SHARED,EXCL | How it opens for input by default
DEFTYPE L | given = PREDEFINED | Or the kind of model that it was made from
DEFTYPE M | TEMPDYN,PERMDYN,SHAREDYN | The kind of queue that it makes
DISTL LM | NO,YES
GET LMA | ENABLED,DISABLED | Whether it may be got from
HARDENBO LM | flag = YES
IMGRCOVQ LM | QMGR,YES,NO
INDXTYPE LM | NONE,MSGID,CORRELID,GROUPID,MSGTOKEN | An index to keep even when unused; none is ever required
INITQ LM | name | The initiation queue for its trigger messages
IPPROCS L | status | Handles open for input
MAXDEPTH LM | 0-N = N | The most messages that it holds
MAXFSIZE LM | 20-267386880,DEFAULT = DEFAULT
MAXMSGL LM | 0-104857600 = 4194304 | The longest body
MONQ LM | QMGR,OFF,LOW,MEDIUM,HIGH
MSGDLVSQ LM | PRIORITY,FIFO | The order of its messages
NPMCLASS LM | NORMAL,HIGH | With HIGH, non-persistent messages are logged as persistent ones are
OPPROCS L | status | Handles open for output
PROCESS LM | name | The program that a trigger starts
PROPCTL LMA | COMPAT,NONE,ALL,FORCE,V6COMPAT
PUT | ENABLED,DISABLED | Whether it may be put to
QDEPTHHI LM | 0-100 = 80 | The percentage of MAXDEPTH that is high
QDEPTHLO LM | 0-100 = 20 | The percentage that is low
QDPHIEV LM | DISABLED,ENABLED | An event when the depth is high, which disables this and enables QDPLOEV and QDPMAXEV
QDPLOEV LM | DISABLED,ENABLED | An event when the depth is low, which disables this and enables QDPHIEV and QDPMAXEV
QDPMAXEV LM | ENABLED,DISABLED | An event when a put finds it full, which disables this and QDPHIEV and enables QDPLOEV
QSGDISP L | QMGR,SHARED,!GROUP,!COPY | Whether the whole group serves it. It cannot be altered
QSGDISP MAR | QMGR,!GROUP,!COPY | Each member has its own
QSVCIEV LM | NONE,HIGH,OK | Which service interval event comes next
QSVCINT LM | 0-N = N | Milliseconds that a queue with messages may go without a get
RETINTVL LM | 0-N = N
RNAME R | name | The queue that it stands for. If blank, it is an alias for a queue manager
RQMNAME R | name | The queue manager that has it
SCOPE LAR | QMGR,!CELL | There is no cell directory
SHARE LM | flag = YES | Whether several may open it for input
STATQ LM | QMGR,ON,OFF
STGCLASS LM | text 8
STREAMQ LM | name | A queue that is given a copy of each message
STRMQOS LM | BESTEF,MUSTDUP | Whether a put fails if STREAMQ is a local queue that refuses the copy
TARGET A | name | The local queue or topic object that it stands for
TARGTYPE A | QUEUE,TOPIC | Which of the two
TRIGDATA LM | text 64 | Passed on in its trigger messages
TRIGDPTH LM | 1-N = 1 | The depth for TRIGTYPE(DEPTH)
TRIGGER LM | flag = NO | Whether it triggers
TRIGMPRI LM | 0-9 = 0 | The lowest priority that counts toward a trigger
TRIGTYPE LM | FIRST,EVERY,DEPTH,NONE | When it triggers
USAGE LM | NORMAL,XMITQ | Whether it is a transmission queue
XMITQ R | name | The transmission queue, if not the one that RQMNAME leads to

[TOPIC]
CLROUTE | DIRECT,TOPICHOST
CLUSTER | name
COMMINFO | name
CUSTOM | text 128 | ! It could hold anything
DEFPRESP | ASPARENT,SYNC,ASYNC
DEFPRTY | 0-9,ASPARENT = ASPARENT | The priority of a publication that gives none; 0 at the root
DEFPSIST | ASPARENT,YES,NO | The persistence of a publication that gives none; YES at the root
DURSUB | ASPARENT,YES,NO | Whether durable subscriptions may be made
MCAST | ASPARENT,DISABLED,!ENABLED,!ONLY | There is no multicast
MDURMDL | name | The model for the queue of a durable subscription. Blank is the one above, or SYSTEM.DURABLE.MODEL.QUEUE
MNDURMDL | name | Likewise for other subscriptions, with SYSTEM.NDURABLE.MODEL.QUEUE
NPMSGDLV | ASPARENT,ALL,ALLAVAIL,ALLDUR
PMSGDLV | ASPARENT,ALL,ALLAVAIL,ALLDUR
PROXYSUB | FIRSTUSE,FORCE
PUB | ASPARENT,ENABLED,DISABLED | Whether it may be published on
PUBSCOPE | ASPARENT,QMGR,ALL
SUB | ASPARENT,ENABLED,DISABLED | Whether it may be subscribed to. A wildcard is judged by the levels before it
SUBSCOPE | ASPARENT,QMGR,ALL
TOPICSTR | text 10240 | Its place in the tree. Publishing needs no object
TYPE | LOCAL
USEDLQ | ASPARENT,YES,NO
WILDCARD | PASSTHRU,BLOCK | With BLOCK, a wildcard above it does not reach it

[SUB]
DEST | name | The local queue for its publications. If that refuses one, so is the publisher refused
DESTCLAS | PROVIDED,MANAGED | With MANAGED, a queue is made for it
DESTCORL | text 48 = 000000000000000000000000000000000000000000000000 | ! Every copy keeps the publisher's CorrelId
DESTQMGR | name | ! DEST must be local
DURABLE | given = YES | Applications' subscriptions are displayed too
EXPIRY | 0-N,UNLIMITED = UNLIMITED | ! A subscription lasts until it is deleted
PSPROP | MSGPROP,NONE,COMPAT,RFH2
PUBACCT | text 64
PUBAPPID | text 32
PUBPRTY | 0-9,ASPUB,ASQDEF = ASPUB | ! Every copy keeps the publisher's priority
REQONLY | NO,YES | ! Publications are not held back for a request
SELECTOR | text 10240 | Which publications it wants
SUBLEVEL | 0-9 = 1 | ! Publications are not intercepted
SUBSCOPE | ALL,QMGR
SUBUSER | text 64
TOPICOBJ | name | A topic object, whose string and a / come before TOPICSTR
TOPICSTR | text 10240 | A level of + matches any one level, and # any number
USERDATA | text 10240
VARUSER | ANY,!FIXED | Whoever may subscribe to its topic may resume it
WSCHEMA | TOPIC,!CHAR | Wildcards stand for whole levels

[CHANNEL]
AFFINITY C | PREFERRED,NONE
AMQPKA P | 0-99999,AUTO = AUTO
BACKLOG T | 0-N = 4096
BATCHHB SVUK | 0-999999 = 0
BATCHINT SVUK | 0-N = 0 | Milliseconds to wait for a batch to fill
BATCHLIM SVUK | 0-999999 = 5000 | KiB in a batch, up to 256
BATCHSZ SVEQUK | 1-9999 = 50 | Messages in a batch; the lower of the two ends' counts
CERTLABL | text 64
CHLTYPE | SVRCONN,SDR,SVR,RCVR,RQSTR,CLNTCONN,CLUSSDR,CLUSRCVR,AMQP,MQTT | An MQTT channel can be defined, and does not run
CLNTWGHT C | 0-99 = 0
CLUSNL UK | name | A namelist of its clusters
CLUSTER UK | name | Its cluster
CLWLPRTY UK | 0-9 = 0 | Of a CLUSRCVR, as for a queue
CLWLRANK UK | 0-9 = 0 | Likewise
CLWLWGHT UK | 1-99 = 50 | Of a CLUSRCVR, its queue manager's share of the work
COMPHDR SVEQCNUK | list = NONE
COMPMSG SVEQCNUK | list = NONE
CONNAME SVQCUK | text 264 | Where to connect: host(port), or several with commas between
CONVERT SVUK | NO,YES
DEFRECON C | NO,YES,QMGR,DISABLED
DISCINT N | 0-999999 = 0
DISCINT SVUK | 0-999999 = 6000 | Seconds after which an idle channel goes inactive, until its next message; 0 is never
HBINT SVEQCNUK | 0-999999 = 300
JAASCFG T | text 1024 | ! JAAS modules are not run
KAINT SVEQCNUK | 0-99999,AUTO = AUTO
LOCLADDR SVQCUKPT | text 48
LONGRTY SVUK | 0-N = N | Attempts to connect after the short ones
LONGTMR SVUK | 0-N = 1200 | Seconds between those
MAXINST NP | 0-N = N | The most sockets on it
MAXINSTC N | 0-N = N | The most from one address
MAXMSGL SVEQCNUKP | 0-104857600 = 104857600 | The longest body that it carries; 0 is no limit of its own
MCANAME SVQUK | text 20
MCATYPE SVQUK | PROCESS,THREAD
MCAUSER SVEQNUKPT | text 64 | * Whose authority its clients have, unless ADOPTCTX or a rule says otherwise
MODENAME SVQCUK | text 8
MONCHL SVEQNUK | QMGR,OFF,LOW,MEDIUM,HIGH
MRDATA EQK | text 32
MREXIT EQK | text 128 | ! Exits are not run
MRRTY EQK | 0-N = 10 | How often a put to a full or inhibited queue is tried again, before the message is dead-lettered
MRTMR EQK | 0-N = 1000 | Milliseconds between those
MSGDATA SVEQUK | list
MSGEXIT SVEQUK | list | ! Exits are not run
NETPRTY K | 0-9 = 0
NPMSPEED SVEQUK | FAST,NORMAL | With FAST, a failure may lose non-persistent messages
PASSWORD SVQCU | secret 1024 | With USERID, what it signs in with
PORT P | 0-65535 = 5672
PORT T | 0-65535 = 1883
PROPCTL SVUK | COMPAT,NONE,ALL
PUTAUT EQK | DEF,CTX | With CTX, each message's own user needs PUT too
QMNAME C | name
RCVDATA SVEQCNUK | list
RCVEXIT SVEQCNUK | list | ! Exits are not run
RESETSEQ SVEQUK | given = NO | What RESET CHANNEL asked for
SCYDATA SVEQCNUK | text 32
SCYEXIT SVEQCNUK | text 128 | ! Exits are not run
SENDDATA SVEQCNUK | list
SENDEXIT SVEQCNUK | list | ! Exits are not run
SEQWRAP SVEQUK | 100-N = N | The receiver's highest sequence number
SHARECNV NC | 0-N = 10 | How many conversations share a socket; 0 is 1
SHORTRTY SVUK | 0-N = 10 | Attempts to connect, not counting quicker ones at first
SHORTTMR SVUK | 0-N = 60 | Seconds between those
SSLCAUTH VEQNKPT | REQUIRED,OPTIONAL | * With SSLCIPH, whether a client must show a certificate
SSLCIPH | text 64 | * Any value requires TLS 1.2 or later, and one with TLS13 or of that version's ciphers requires 1.3
SSLPEER | text 1024 | * What a client's certificate must say, such as CN=app*,O=Shop
STATCHL SVEQUK | QMGR,OFF,LOW,MEDIUM,HIGH
TMPMODEL P | name = SYSTEM.DEFAULT.MODEL.QUEUE
TMPQPRFX P | text 32 = AMQP.*
TPNAME SVQCUK | text 64
TPROOT P | name = SYSTEM.BASE.TOPIC
TRPTYPE | TCP,!LU62,!NETBIOS,!SPX | Only TCP is spoken
USECLTID PT | NO,YES | ! A client id proves nothing
USEDLQ SVEQUK | YES,NO | With NO, a message that cannot be delivered holds the channel up
USERID SVQCU | text 64 | The user at the other end
XMITQ SV | name | The transmission queue that it empties

[LISTENER]
BACKLOG | 0-N = 0 | Connections that may wait to be accepted; 0 is the default
CONTROL | MANUAL,QMGR,STARTONLY | Whether it starts with the queue manager
IPADDR | text 264 | * The address to listen on. Blank is that of --bind
PORT | 0-65535 = 0 | 0 is 1414
TRPTYPE | TCP,!LU62,!NETBIOS,!SPX | Only TCP is spoken

[SERVICE]
CONTROL | MANUAL,QMGR,STARTONLY | Whether it starts with the queue manager, and with QMGR stops with it too
SERVTYPE | COMMAND,SERVER | A SERVER runs once at a time, and has a status
STARTARG | text 255 | Its arguments, split at blanks outside quotes
STARTCMD | text 255 | The program, which is run with no shell
STDERR | text 255 | A file to add its errors to
STDOUT | text 255 | A file to add its output to
STOPARG | text 255 | The arguments of STOPCMD
STOPCMD | text 255 | The program that stops it

[PROCESS]
APPLICID | text 256 | The program that a trigger monitor starts
APPLTYPE | 0-N,UNIX,DEF,JAVA,WINDOWS,WINDOWSNT,CICS,DOS,IMS,MVS,OS2,OS400 = UNIX | Passed on in trigger messages
ENVRDATA | text 128 | Likewise
USERDATA | text 128 | Likewise

[NAMELIST]
NAMES | list | Any names
NLTYPE | NONE,QUEUE,Q,CLUSTER,AUTHINFO

[AUTHINFO]
ADOPTCTX OD | YES,NO | Whether a client has the authority of the user who signed in, and not of the channel's MCAUSER
AUTHENMD O | OS,!PAM | OS means the queue manager's own users
AUTHORMD D | OS,SEARCHGRP,SEARCHUSR,SRCHGRPSN | Where a user's groups are found. OS means the queue manager's own users
AUTHTYPE | IDPWOS,IDPWLDAP,CRLLDAP,OCSP | Only the first two can be CONNAUTH
BASEDNG D | text 1024 | Where groups are searched for
BASEDNU D | text 1024 | Where users are searched for
CHCKCLNT OD | REQDADM,REQUIRED,OPTIONAL,NONE | With REQUIRED a password is needed even with a certificate, and with REQDADM for an administrator. No value lets in a client that has neither
CHCKLOCL OD | OPTIONAL,NONE,REQUIRED,REQDADM
CLASSGRP D | text 128 | The object class of groups, if not groupOfNames
CLASSUSR D | text 128 | The object class of users, if not inetOrgPerson
CONNAME DX | text 264 | The directory's host and port, or several with commas between them
FAILDLAY OD | 0-60 = 1 | Seconds before a wrong password is refused
FINDGRP D | text 128 | The attribute that lists a group's members, or a user's groups
GRPFIELD D | text 128 | The attribute that names a group
LDAPPWD DX | secret 1024 | The password of LDAPUSER
LDAPUSER DX | text 1024 | Who searches the directory
NESTGRP D | NO,YES | Whether groups of groups count
OCSPURL Y | text 256
SECCOMM D | NO,YES,ANON | Whether the directory is reached by TLS
SHORTUSR D | text 128 | The attribute that gives a user's name here
USRFIELD D | text 128 | The attribute that a sign-in names, if not SHORTUSR

[COMMINFO]
BRIDGE | DISABLED,ENABLED
CCSID | 1-65535,ASPUB = ASPUB
COMMEV | DISABLED,ENABLED,EXCEPTION
ENCODING | ASPUB,NORMAL,REVERSED,S390,TNS
GRPADDR | text 264
MCHBINT | 0-999999 = 2000
MCPROP | ALL,REPLY,USER,NONE,COMPAT
MONINT | 0-N = 60
MSGHIST | 0-N = 100
NSUBHIST | NONE,ALL
PORT | 0-65535 = 1414
TYPE | MULTICAST

[USER]
GROUPS | list | Those in mqm are administrators
PWHASH | secret 256 | What waybill user add makes of a password

[CHLAUTH]
ADDRESS asug | text 256 | The IP address that it is for; a part may be * or a range such as 1-9
ADDRLIST b | list | The addresses to block
CHCKCLNT asug | ASQMGR,REQUIRED,REQDADM | Whether a password is needed too
CLNTUSER u | text 1024 | The user who signed in
CUSTOM | text 128 | ! It could hold anything
MCAUSER asug | text 64 | Whose authority the client has, with USERSRC(MAP)
QMNAME g | text 48 | The name that the other queue manager gives itself
SSLCERTI s | text 1024 | What the issuer of the client's certificate must say
SSLPEER s | text 1024 | What the client's certificate must say. With USERSRC(MAP) it signs the client in
TYPE | BLOCKUSER,BLOCKADDR,SSLPEERMAP,ADDRESSMAP,USERMAP,QMGRMAP | The kind of rule
USERLIST k | list | The users to block; *MQADMIN is every administrator
USERSRC asug | MAP,NOACCESS,CHANNEL | Whether to use MCAUSER, to refuse, or to change nothing
WARN | NO,YES | With YES a block is only reported

[AUTHREC]
AUTHLIST | status | The rights that it gives
ENTITY | status | The user or the group
ENTTYPE | status | PRINCIPAL or GROUP
OBJTYPE | status | The type of object

[CFSTRUCT]
CFLEVEL | 1-5 = 5
OFFLOAD | SMDS,DB2
RECAUTO | YES,NO
RECOVER | YES,NO

[MEMBER]
CONNAME | text 264 | Where the other members reach it

[QSTATUS]
ARRIVED | status | Messages put since the start
DEPARTED | status | Messages got since the start, browses aside
CURDEPTH | status | Messages on it, uncommitted puts included
EXAMINED | status | Messages that gets and browses have looked at
GETS | status | Messages that they have found
INDEXES | status | The fields that are indexed
IPPROCS | status | Handles open for input
LGETDATE | status | The date of the last get
LGETTIME | status | Its time
LPUTDATE | status | The date of the last put
LPUTTIME | status | Its time
MSGAGE | status | Seconds that the oldest message has waited
OPPROCS | status | Handles open for output
UNCOM | status | Uncommitted puts and gets, or NO
WAITERS | status | Gets that are waiting
WAKEUPS | status | How often one was handed a message

[HANDLE]
APPLTAG | status | The application
BROWSE | status | Whether it is open to browse
CHANNEL | status | The connection's channel
CONN | status | The connection's id
CONNAME | status | Its address
INPUT | status | SHARED, EXCL or NO
INQUIRE | status | Whether it is open to inquire
OBJNAME | status | The name that was opened
OUTPUT | status | Whether it is open for output
SET | status | Whether it is open to set
USERID | status | Whose authority it has

[CONN]
APPLTAG | status | The application
APPLTYPE | status | USER, or SYSTEM for a part of the queue manager
CHANNEL | status | Its channel
CONNAME | status | Its address
UOWSTATE | status | ACTIVE or NONE
USERID | status | Whose authority it has

[CHSTATUS]
CHLTYPE | status | Its type
CHSTADA | status | The date on which it connected
CHSTATI | status | The time
CONNAME | status | The other end's address
CURSHCNV | status | Conversations on the socket
MCAUSER | status | Whose authority it has
RAPPLTAG | status | The application
SECPROT | status | The version of TLS, or NONE
SSLCIPH | status | The cipher
SSLPEER | status | The client's certificate
STATUS | status | BINDING, RUNNING, PAUSED, RETRYING, STOPPING or STOPPED. An inactive channel has no status
BATCHES | status | Batches on this connection
BYTSRCVD | status | Bytes received on it
BYTSSENT | status | Bytes sent
CURMSGS | status | Messages that are under way
CURSEQNO | status | The sequence number of the last message stored
INDOUBT | status | Whether the receiver may have messages that are still on the transmission queue
LASTERR | status | Why the last attempt failed
LONGRTS | status | Long retries left
LSTMSGDA | status | The date of the last message
LSTMSGTI | status | Its time
LSTSEQNO | status | As CURSEQNO
MSGS | status | Messages stored on this connection
RQMNAME | status | The queue manager at the other end
SHORTRTS | status | Short retries left
XMITQ | status | Its transmission queue
XQMSGSA | status | The messages on that

[CLUSQMGR]
CHANNEL | status | Its cluster receiver
CLUSTER | status | The cluster
CLWLPRTY | status | Of that channel
CLWLRANK | status | Likewise
CLWLWGHT | status | Likewise
CONNAME | status | Its address
DEFTYPE | status | CLUSRCVR for this queue manager, CLUSSDRB if a sender to it is defined, and otherwise CLUSSDRA
QMTYPE | status | REPOS or NORMAL
STATUS | status | Of the channel to it
SUSPEND | status | Whether it has asked for no work
XMITQ | status | The transmission queue to it

[QCLUSTER]
CLUSQMGR | status | The queue manager that has this instance
CLUSQT | status | QLOCAL, QALIAS for an alias or a remote definition, or QMGR for a queue manager alias
CLUSTER | status | The cluster
CLWLPRTY | status | As it is defined there
CLWLRANK | status | Likewise
DEFBIND | status | Likewise
DEFPRTY | status | Likewise
DEFPSIST | status | Likewise
PUT | status | Likewise

[QMSTATUS]
CMDSERV | status | Whether the command server is running
CONNS | status | Conversations
STARTDA | status | The date on which it started
STARTTI | status | The time
STATUS | status | RUNNING

[SBSTATUS]
ACTCONN | status | Handles that have it open
DURABLE | status | Whether it outlasts them
NUMMSGS | status | Publications that it has been sent since the start
TOPICSTR | status | Its topic

[TPSTATUS]
ADMIN | status | The topic object there, if any
DEFPRTY | status | As inherited
DEFPSIST | status | As inherited
DURSUB | status | As inherited
PUB | status | As inherited
RETAINED | status | Whether it has a retained publication
SUB | status | As inherited
SUBCOUNT | status | Subscriptions to just this string

[ACCOUNT]
ELAPSEDUS | status | Microseconds from the calls to their answers
GROUPN | status | Calls that waited for the group
HANDED | status | Messages that were handed to a get that had waited, if only for the disk or for an index to be built
INDEX | status | The fields whose indexes served the last selector, or SCAN if none could
LOGN | status | Calls that waited for the log
QTIMEMAX | status | The longest that a message had been on the queue, in milliseconds
SKIPPED | status | Messages that were looked at and did not match
WAKEUPS | status | Waits that ended, with a message or without
BIG | status | Messages of over 4 KiB
BYTES | status | Of the bodies
CONNAME | status | With TYPE(CONN), the client's address
COUNT | status | Calls, or for a consumer that reads ahead the messages that it took and the waits that found none
ENGINEUS | status | Microseconds in the engine, from the first 16 calls of a connection and one in 64 of the rest
EXAMINED | status | Messages that were looked at to find those that were got
FAILED | status | Calls that failed
FIRSTS | status | Conversations whose first message this verb moved
GROUPUS | status | Microseconds that answers waited for the group
LOGUS | status | Microseconds that answers waited for the log
MAXBYTES | status | The longest body
MINBYTES | status | The shortest
MSGS | status | Messages put or got
PERSIST | status | Those that were persistent
QTIMEMS | status | Milliseconds that the messages got had been on the queue, added up
QUEUE | status | The name that was opened, or blank
REASONS | status | Each reason for a failure, with its count
SOCKET | status | With TYPE(CONN), the connection's number
VERB | status | CONNECT, OPEN, CLOSE, PUT, PUT1, PUBLISH, GET, BROWSE, INQ, SET, PREPARE, COMMIT, BACKOUT, OTHER or DISC
WAITUS | status | Microseconds that gets waited, for a message or for the disk

[ADVICE]
COST | status | What the habit costs
EVIDENCE | status | What was seen
FIX | status | What to do instead
QUEUE | status | Where it was last seen
RULE | status | The habit

[PUBSUB]
STATUS | status | ACTIVE
SUBCOUNT | status | Subscriptions

[LOGSTATUS]
BYTES | status | Written since the start, in whole blocks
CHECKPOINTS | status | How many there have been
CKPTMS | status | Milliseconds that the last took, in the background
COMMITS | status | Units of work that were logged
DISKFREE | status | Bytes free on the fuller of the log's disk and the queues'
LOGINUSE | status | The bytes that a restart would replay, with persistent messages in memory counted three times more
LOGLIMIT | status | The LOGINUSE at which senders wait for a checkpoint
MAXWRITE | status | The bytes of the longest write
RECORDS | status | Records of every kind
SYNCMAXUS | status | Microseconds that the slowest write took, with its sync
SYNCP50US | status | The median
SYNCP99US | status | The 99th percentile
SYNCUS | status | All of them, added up
WRITES | status | Writes, each with its sync

[LSSTATUS]
IPADDR | status | The address that it has
PORT | status | The port
STARTDA | status | The date on which it started
STARTTI | status | The time
STATUS | status | RUNNING

[SVSTATUS]
PID | status | Its process
STARTCMD | status | The program
STARTDA | status | The date on which it started
STARTTI | status | The time
STATUS | status | RUNNING
""";

    private AttributeTable() {}

    /** By the name of a type of object, or of a kind of status. */
    static Map<String, List<Attribute>> read() {
        Map<String, List<Attribute>> table = new HashMap<>();
        for (String section : TEXT.split("\n\n", -1)) {
            List<String> lines = section.lines().toList();
            String[] names =
                    lines.get(0).substring(1, lines.get(0).length() - 1).split(" ", -1);
            List<Attribute> rows = new ArrayList<>();
            for (String line : lines.subList(1, lines.size())) rows.add(row(line));
            if (rows.get(0).isSettable()) {
                for (String line : OF_EVERY_OBJECT) rows.add(row(line));
            }
            rows.sort(Comparator.comparing(Attribute::keyword));
            for (String name : names) {
                table.put(
                        name,
                        names.length == 1
                                ? List.copyOf(rows)
                                : rows.stream()
                                        .filter(row -> row.variants().isEmpty()
                                                || row.variants().contains(name))
                                        .toList());
            }
        }
        return table;
    }

    private static Attribute row(String line) {
        String[] cells = line.split("\\|", -1);
        String[] head = cells[0].strip().split(" ", -1);
        String[] values = cells[1].split("=", -1);
        String meaning = cells.length > 2 ? cells[2].strip() : "";
        Set<String> variants = new LinkedHashSet<>();
        for (int i = 0; head.length > 1 && i < head[1].length(); i++)
            variants.add(Objects.requireNonNull(VARIANTS.get(head[1].charAt(i))));
        Attribute.Domain domain = domain(values[0].strip());
        String initial = values.length > 1
                ? spelled(values[1].strip())
                : domain instanceof Attribute.Choice choice ? choice.words().get(0) : "";
        Attribute.Effect effect = meaning.isEmpty()
                ? Attribute.Effect.NONE
                : meaning.startsWith("!") ? Attribute.Effect.REFUSED : Attribute.Effect.HONOURED;
        boolean marked = meaning.startsWith("! ") || meaning.startsWith("* ");
        return new Attribute(
                head[0],
                domain,
                initial,
                effect,
                variants,
                meaning.startsWith("*"),
                marked ? meaning.substring(2) : meaning);
    }

    private static Attribute.Domain domain(String text) {
        String[] kind = text.split(" ", -1);
        List<String> words = List.of(text.split(",", -1));
        return switch (kind[0]) {
            case "text", "secret" -> new Attribute.Text(Integer.parseInt(kind[1]), kind[0].equals("secret"));
            case "flag" -> new Attribute.Flag();
            case "name" -> new Attribute.Name();
            case "list" -> new Attribute.Several();
            case "given" -> new Attribute.Given();
            case "status" -> new Attribute.Status();
            default -> {
                String[] bounds = words.get(0).split("-", -1);
                if (bounds.length == 2)
                    yield new Attribute.Range(
                            Integer.parseInt(bounds[0]),
                            Integer.parseInt(spelled(bounds[1])),
                            words.subList(1, words.size()));
                List<String> refused = new ArrayList<>();
                for (String word : words) {
                    if (word.startsWith("!")) refused.add(word.substring(1));
                }
                yield new Attribute.Choice(List.of(text.replace("!", "").split(",", -1)), refused);
            }
        };
    }

    private static String spelled(String value) {
        return value.equals("N") ? "999999999" : value;
    }

    private static Map<Character, String> variants(String pairs) {
        String[] words = pairs.split(" ", -1);
        Map<Character, String> variants = new HashMap<>();
        for (int i = 0; i < words.length; i += 2) variants.put(words[i].charAt(0), words[i + 1]);
        return variants;
    }
}
