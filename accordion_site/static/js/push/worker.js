// The service worker imports this, to show a pushed message and to open its page.

addEventListener("push", (event) => {
  const { title, body, lang, path } = event.data.json();
  // A message replaces an earlier one for the same page, and still makes a sound.
  const options = { body, lang, tag: path, renotify: true, data: { path } };
  event.waitUntil(self.registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  // An open tab may show yesterday's page, or a game in play, so it is left alone.
  event.waitUntil(self.clients.openWindow(event.notification.data.path));
});
