const { Kafka, logLevel } = require("kafkajs");

const name = "kafkajs";
const kafka = new Kafka({ brokers: [process.argv[2]], logLevel: logLevel.NOTHING });

async function readOne() {
  // A consumer that disconnects waits for its parked fetch, 5 s by default.
  const consumer = kafka.consumer({ groupId: name, maxWaitTimeInMs: 100 });
  await consumer.connect();
  await consumer.subscribe({ topics: [name], fromBeginning: true });
  const message = await new Promise((resolve, reject) => {
    consumer.run({ eachMessage: async ({ message }) => resolve(message) }).catch(reject);
  });
  await consumer.disconnect();
  return message;
}

async function main() {
  const admin = kafka.admin();
  await admin.connect();
  await admin.createTopics({ topics: [{ topic: name, numPartitions: 1 }] });
  const { topics } = await admin.fetchTopicMetadata({ topics: [name] });
  console.log(`partitions ${topics[0].partitions.length}`);

  const producer = kafka.producer();
  await producer.connect();
  for (const value of ["first", "second"]) {
    await producer.send({ topic: name, messages: [{ key: "key", value }] });
    const message = await readOne();
    console.log(`read ${message.offset} ${message.key} ${message.value}`);
    const [{ partitions }] = await admin.fetchOffsets({ groupId: name, topics: [name] });
    console.log(`committed ${partitions[0].offset}`);
  }
  await producer.disconnect();

  await admin.deleteTopics({ topics: [name] });
  console.log(`listed ${(await admin.listTopics()).includes(name)}`);
  await admin.disconnect();
}

main();
