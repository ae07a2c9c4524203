from django.urls import path

from accordion_site.offline import stock, views

practice, puzzles = {"find": stock.practice_deals}, {"find": stock.puzzle_deals}

urlpatterns = [
    path("sw.js", views.worker, name="service-worker"),
    path("offline/", views.fallback, name="offline"),
    path("offline/contents/", views.contents, name="offline-contents"),
    path("offline/practice/", views.stock_table, practice, name="offline-practice"),
    path("offline/puzzles/", views.stock_table, puzzles, name="offline-puzzles"),
    path("deals/<int:deal_id>/act/", views.act_on_deal, name="deal-act"),
]
