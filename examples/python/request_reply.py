"""Asks a service on a queue, and gets its answer on a dynamic reply queue. See docs/amqp.md."""
import os
import sys

from proton import Message
from proton.reactor import Selector
from proton.utils import BlockingConnection

address, queue = sys.argv[1:]
connection = BlockingConnection(
    "amqp://" + address, user="admin", password=os.environ["WAYBILL_PASSWORD"], allow_insecure_mechs=True, timeout=30)

replies = connection.create_receiver(None, dynamic=True)
reply_to = replies.link.remote_source.address
connection.create_sender(queue).send(Message("tea", properties={"size": 3}, reply_to=reply_to, durable=True))

service = connection.create_receiver(queue, options=Selector("size > 2"))
request = service.receive()
# A sender with no address sends each message to its own.
connection.create_sender(None).send(Message(request.body.upper(), address=request.reply_to))
service.accept()

print("The reply is", replies.receive().body)
replies.accept()
connection.close()
