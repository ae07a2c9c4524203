from django.urls import re_path

from game.ratings.models import Pool
from leaderboard.ratings.views import rating_board

urlpatterns = [re_path(rf"^(?P<pool>{'|'.join(Pool.values)})/$", rating_board, name="rating-board")]
