// The solver, off the main thread. A page opened from a file can only make a worker from a blob.

// A RangeError is the solver's answer to a bad question. Anything else is a failure.
const SERVER = `
onmessage = async ({ data: [name, used, ...given] }) => {
  try {
    markUsed(used);
    const sheet = (...task) => makeSheet(...task, (progress) => postMessage({ progress }));
    postMessage({ result: await { advise, expectedAfter, makeSheet: sheet }[name](...given) });
  } catch (error) {
    postMessage(error instanceof RangeError ? {} : { failure: error.message });
  }
};`;

let workerAddress;
let isWorkerForbidden = false;
document.addEventListener("securitypolicyviolation", ({ blockedURI }) => {
  isWorkerForbidden ||= blockedURI.startsWith("blob");
});

export class SolverThread {
  #worker;
  #failure;
  #queue = Promise.resolve();
  #onProgress;

  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  // Free the solver's memory at once. A question that it is working on is never answered.
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  // Free it after the questions so far. The next one starts it again.
  rest() {
    this.#queue = this.#queue.then(() => this.stop());
  }

  // Why the solver is off, if it is.
  get failure() {
    return this.#failure && isWorkerForbidden
      ? "This site's Content Security Policy forbids it: worker-src must allow blob:."
      : this.#failure;
  }

  // Return the solver's functions on the player's odds. Each resolves to its answer or to undefined.
  // Questions take turns, and one that is no longer wanted by then is skipped.
  solverFor({ used }, isWanted) {
    const ask = (name, ...given) => {
      const send = () =>
        isWanted() && !this.#failure ? this.#send([name, used, ...given]) : undefined;
      return (this.#queue = this.#queue.then(send));
    };
    const names = ["advise", "expectedAfter", "makeSheet"];
    return Object.fromEntries(names.map((name) => [name, ask.bind(null, name)]));
  }

  #send(message) {
    return new Promise((resolve) => {
      const fail = (failure) => {
        this.#failure = failure;
        this.stop();
        resolve(undefined);
      };
      try {
        const source = [document.getElementById("solver").textContent, SERVER];
        workerAddress ??= URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
        this.#worker ??= new Worker(workerAddress);
        this.#worker.onmessage = ({ data }) => {
          if ("progress" in data) this.#onProgress(data.progress);
          else if (data.failure) fail(data.failure);
          else resolve(data.result);
        };
        this.#worker.onerror = () => fail("It could not start in this browser.");
        this.#worker.postMessage(message);
      } catch {
        fail("This browser will not run it in the background.");
      }
    });
  }
}

// It takes only short questions, so the next word never waits for long.
export const adviser = new SolverThread();
