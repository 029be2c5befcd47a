// The solver, off the main thread. A page opened from a file can only make a worker from a blob.
import { byId } from "./elements.js";

const SERVER = `
onmessage = async ({ data: [name, ...given] }) => {
  try {
    postMessage({ result: await { advise, expectedAfter }[name](...given) });
  } catch (error) {
    postMessage({ problem: error.message, isFatal: !(error instanceof RangeError) });
  }
};`;

let worker;
let queue = Promise.resolve();
export let whySolverIsOff = null;

function send(message) {
  return new Promise((resolve) => {
    const fail = (problem) => {
      whySolverIsOff = problem;
      resolve(null);
    };
    try {
      worker ??= new Worker(
        URL.createObjectURL(
          new Blob([byId("solver").textContent, SERVER], { type: "text/javascript" }),
        ),
      );
      worker.onmessage = ({ data }) =>
        data.isFatal ? fail(data.problem) : resolve(data.result ?? null);
      worker.onerror = () => fail("The solver could not start in this browser.");
      worker.postMessage(message);
    } catch {
      fail("This browser will not run the solver in the background.");
    }
  });
}

// Resolve to the solver's answer, or to null. A question that is no longer wanted is skipped.
export function askSolver(isWanted, ...message) {
  queue = queue.then(() => (isWanted() && !whySolverIsOff ? send(message) : null));
  return queue;
}
