// A page that was opened from disk cannot start a worker, so it gets no buttons.

if (location.protocol !== "file:") import("./blocks.js");
