from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("game.play.pages.table.urls")),
    path("", include("game.play.pages.review.urls")),
    path("", include("game.play.pages.habit.urls")),
    path("", include("leaderboard.urls")),
    path("", include("accordion_site.accounts.urls")),
    path("api/", include("accordion_site.api.urls")),
    path("admin/", admin.site.urls),
]

handler500 = "accordion_site.stack.views.server_error"
# allauth looks for this name here.
handler429 = "accordion_site.accounts.middleware.account_limit_reached"
