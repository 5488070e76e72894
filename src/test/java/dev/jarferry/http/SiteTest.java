package dev.jarferry.http;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.access.ManageTokens;
import dev.jarferry.http.pages.PageRoutes;
import dev.jarferry.jobs.Services;
import dev.jarferry.store.DataFolder;
import dev.jarferry.store.SettingsFile;
import dev.jarferry.testing.TestDaemon;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh {@link Site}. */
abstract class SiteTest {
  @TempDir Path folder;
  Site site;

  @BeforeEach
  void openSite() {
    site = new Site(folder);
  }

  @AfterEach
  void closeSite() {
    site.close();
  }

  List<Route> routeTable() {
    DataFolder data = new DataFolder(site.mirror.data());
    Mirror mirror = new Mirror(data, SettingsFile.read(data.settings(), List.of()));
    Services services = Services.of(mirror, true);
    return Routes.all(
        services,
        new Traffic(false),
        new PageRoutes(services, new Gate(new ManageTokens(mirror), false)));
  }

  void awaitOutput(String text) {
    TestDaemon.await(text, () -> (site.daemon.out() + site.daemon.err()).contains(text));
  }
}
