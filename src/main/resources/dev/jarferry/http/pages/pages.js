// Conveniences only: every page works without this file.
"use strict";

const announcer = document.getElementById("announcer");
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function announce(text) {
  if (announcer.textContent !== text) announcer.textContent = text;
}

// The clipboard API exists only over HTTPS, and many closed networks serve plain HTTP.
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  document.addEventListener(
    "copy",
    (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    },
    { once: true },
  );
  if (!document.execCommand("copy")) throw new Error("refused");
}

function enableCopying(button) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    button.textContent = await copy(button.dataset.copy).then(() => "Copied", () => "Not copied");
    announce(button.textContent);
    setTimeout(() => {
      button.textContent = label;
      announce("");
    }, 1500);
  });
}

// Renews the live part of the page until the server's answer has none, and then shows that answer.
async function follow(region) {
  for (let pause = 200; ; pause = Math.min(pause * 1.3, 1000)) {
    await new Promise((resume) => setTimeout(resume, pause));
    let fresh;
    try {
      const answer = await fetch(location.href, { redirect: "manual", headers: { Accept: "text/html" } });
      if (answer.status >= 500) throw new Error("unavailable");
      fresh = parse(await answer.text()).querySelector("[data-live]");
    } catch {
      region.dataset.stale = "The mirror does not answer. Still trying…";
      announce(region.dataset.stale);
      continue;
    }
    if (!fresh) return location.reload();
    delete region.dataset.stale;
    if (fresh.innerHTML !== region.innerHTML && !region.contains(document.activeElement)) {
      region.replaceChildren(...fresh.childNodes);
    }
    announce(region.querySelector("[data-announce]")?.textContent ?? "");
  }
}

function showUploadProgress(form) {
  const files = form.elements.bundle;
  const [bar, status, button] = ["progress", "output", "button"].map((tag) => form.querySelector(tag));
  files.addEventListener("change", () => {
    const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
    files.setCustomValidity(bytes > form.dataset.maxBytes ? "This is larger than the mirror accepts." : "");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => {
      bar.value = loaded / total;
      status.value = loaded < total ? "Uploading…" : "Verifying…";
    };
    request.onloadend = () => {
      bar.hidden = true;
      button.disabled = false;
      const refusal = parse(request.responseText).querySelector("main");
      if (request.status === 200) {
        location.assign(request.responseURL);
      } else if (refusal) {
        document.querySelector("main").replaceChildren(...refusal.childNodes);
        enhance();
      } else {
        status.value = request.status
          ? `A proxy refused the upload with status ${request.status}.`
          : "The upload broke off. Try again.";
      }
    };
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "text/html");
    request.send(new FormData(form));
    bar.hidden = false;
    button.disabled = true;
  });
}

function enhance() {
  document.querySelectorAll("[data-copy]").forEach(enableCopying);
  document.querySelectorAll("[data-live]").forEach(follow);
  document.querySelectorAll("form[data-max-bytes]").forEach(showUploadProgress);
}

enhance();
