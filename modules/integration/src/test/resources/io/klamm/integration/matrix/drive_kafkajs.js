// The actions of ClientProgram, with KafkaJS.
const { Kafka, logLevel } = require("kafkajs");

const [servers, action, topic, ...settings] = process.argv.slice(2);
const given = Object.fromEntries(settings.map((setting) => setting.split("=")));
const kafka = new Kafka({ brokers: [servers], logLevel: logLevel.NOTHING });

async function subscribed() {
  const heartbeatInterval = Number(given["heartbeat.interval.ms"] ?? 3000);
  const consumer = kafka.consumer({ groupId: topic, heartbeatInterval, maxWaitTimeInMs: 100 });
  await consumer.connect();
  await consumer.subscribe({ topics: [topic], fromBeginning: true });
  return consumer;
}

function after(message) {
  return String(Number(message.offset) + 1);
}

async function produce() {
  const producer = kafka.producer();
  await producer.connect();
  const messages = [0, 1, 2, 3].map((partition) => ({ partition, value: `first-${partition}` }));
  await producer.send({ topic, messages });
  await producer.disconnect();
}

async function consume() {
  const consumer = await subscribed();
  process.once("SIGTERM", () => consumer.disconnect());
  await consumer.run({
    autoCommit: false,
    eachMessage: async ({ partition, message }) => {
      await consumer.commitOffsets([{ topic, partition, offset: after(message) }]);
      console.log(String(message.value));
    },
  });
}

async function transact() {
  const consumer = await subscribed();
  const records = [];
  await new Promise((resolve, reject) => {
    const eachMessage = async (record) => records.push(record) === 3 && resolve();
    consumer.run({ autoCommit: false, eachMessage }).catch(reject);
  });
  const producer = kafka.producer({ transactionalId: topic, idempotent: true, maxInFlightRequests: 1 });
  await producer.connect();
  for (const end of ["commit", "abort", "commit"]) {
    const { partition, message } = records.shift();
    const transaction = await producer.transaction();
    await transaction.send({ topic: `${topic}-out`, messages: [{ value: message.value }] });
    const topics = [{ topic, partitions: [{ partition, offset: after(message) }] }];
    await transaction.sendOffsets({ consumerGroupId: topic, topics });
    await transaction[end]();
  }
  await producer.disconnect();
  await consumer.disconnect();
}

({ produce, consume, transact })[action]();
