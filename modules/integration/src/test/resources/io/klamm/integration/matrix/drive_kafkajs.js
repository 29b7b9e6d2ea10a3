// The actions of ClientProgram, with KafkaJS.
const readline = require("node:readline");
const { CompressionTypes, Kafka, logLevel } = require("kafkajs");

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

async function untilDone(work) {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      console.error(String(error));
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

async function carry() {
  const retry = { retries: 1000, maxRetryTime: 300 };
  // A consumer that has lost its broker starts again at its commits, so it commits all that it has printed.
  const consumer = kafka.consumer({ groupId: topic, sessionTimeout: 60000, maxWaitTimeInMs: 100, retry });
  await consumer.connect();
  await consumer.subscribe({ topics: Object.keys(given), fromBeginning: true });
  await consumer.run({
    autoCommit: false,
    eachBatch: async ({ batch }) => {
      batch.messages.forEach((message) => console.log(String(message.value)));
      const offset = after(batch.messages.at(-1));
      await untilDone(() => consumer.commitOffsets([{ topic: batch.topic, partition: batch.partition, offset }]));
    },
  });

  const producer = kafka.producer({ retry });
  await producer.connect();
  const waiting = Object.fromEntries(Object.keys(given).map((name) => [name, []]));
  readline
    .createInterface({ input: process.stdin })
    .on("line", (line) => {
      const [name, key, value] = line.split(" ");
      waiting[name].push({ key, value });
    })
    .on("close", () => process.exit());
  // Without idempotence, only a single request in flight keeps the order over a retry.
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    for (const [name, codec] of Object.entries(given)) {
      const compression = { none: CompressionTypes.None, gzip: CompressionTypes.GZIP }[codec];
      const messages = waiting[name].splice(0, 50);
      if (messages.length > 0) {
        await untilDone(() => producer.send({ topic: name, compression, messages }));
      }
    }
  }
}

({ produce, consume, transact, carry })[action]();
