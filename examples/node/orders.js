// Sends two orders to a queue, and receives the large one. See docs/amqp.md.
const rhea = require('rhea');

const [address, queue] = process.argv.slice(2);
const [host, port] = address.split(':');
const connection = rhea.connect({ host, port, username: 'admin', password: process.env.WAYBILL_PASSWORD, reconnect: false });

connection.open_sender(queue).once('sendable', ({ sender }) => {
  sender.send({ body: { item: 'coffee', cups: 1 }, application_properties: { size: 1 }, durable: true });
  sender.send({ body: { item: 'tea', cups: 3 }, application_properties: { size: 3 }, durable: true });
});

const source = { address: queue, filter: rhea.filter.selector('size > 2') };
connection.open_receiver({ source, autoaccept: false }).on('message', ({ message, delivery }) => {
  console.log('The large order is for', message.body.item);
  delivery.accept();
  connection.close();
});
