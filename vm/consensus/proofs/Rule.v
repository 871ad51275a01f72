(** The proof-weighted rule. Mirrors ../coordination/rule.ts. *)
From Coq Require Import Arith Bool Lia List Permutation.
From Tardygrada Require Import Quorum.
Import ListNotations.

(** A rank of 0 means that the answer has no proof. *)
Record ballot := { side : nat; rank : nat; source : nat }.

Inductive decision := Unproved | Decided (winner : nat) | Short (leader : nat) | Contested (sides : list nat).

(** The different numbers of a list, in rising order. *)
Definition distinct (xs : list nat) : list nat := filter (fun x => member x xs) (seq 0 (S (list_max xs))).

Definition proved (ballots : list ballot) : list ballot := filter (fun b => 0 <? rank b) ballots.
Definition top (ballots : list ballot) : nat := list_max (map rank ballots).
Definition leaders (ballots : list ballot) : list nat :=
  distinct (map side (filter (fun b => rank b =? top ballots) ballots)).
Definition sources (ballots : list ballot) : nat := length (distinct (map source ballots)).

(** [min_share] is in thousandths. *)
Definition decide (min_sources min_share : nat) (ballots : list ballot) : decision :=
  match leaders (proved ballots) with
  | [] => Unproved
  | [s] =>
      let support := sources (filter (fun b => side b =? s) (proved ballots)) in
      if (min_sources <=? support) && (min_share * sources (proved ballots) <=? support * 1000)
      then Decided s else Short s
  | sides => Contested sides
  end.

Definition same {A} (xs ys : list A) : Prop := forall x, In x xs <-> In x ys.

Lemma same_filter {A} (keep : A -> bool) xs ys : same xs ys -> same (filter keep xs) (filter keep ys).
Proof. intros H x. now rewrite !filter_In, (H x). Qed.

Lemma same_map {A B} (f : A -> B) xs ys : same xs ys -> same (map f xs) (map f ys).
Proof. intros H y. rewrite !in_map_iff. split; intros (x & E & Hx); exists x; split; auto; now apply H. Qed.

Lemma below_max x xs : In x xs -> x <= list_max xs.
Proof. revert x. now apply Forall_forall, list_max_le. Qed.

Lemma same_max xs ys : same xs ys -> list_max xs = list_max ys.
Proof. intros H. apply Nat.le_antisymm; apply list_max_le, Forall_forall; intros x Hx; now apply below_max, H. Qed.

Lemma same_distinct xs ys : same xs ys -> distinct xs = distinct ys.
Proof.
  intros H. unfold distinct. rewrite (same_max xs ys H). apply filter_ext. intros x.
  apply eq_true_iff_eq. rewrite !member_In. apply H.
Qed.

Lemma In_distinct x xs : In x (distinct xs) <-> In x xs.
Proof.
  unfold distinct. rewrite filter_In, member_In, in_seq. split; [tauto|].
  intros H. pose proof (below_max x xs H). split; [lia|exact H].
Qed.

Lemma In_proved b ballots : In b (proved ballots) <-> In b ballots /\ 0 < rank b.
Proof. unfold proved. now rewrite filter_In, Nat.ltb_lt. Qed.

(** The decision depends only on which proved ballots there are. *)
Lemma only_proofs_matter k share xs ys :
  (forall b, 0 < rank b -> In b xs <-> In b ys) -> decide k share xs = decide k share ys.
Proof.
  intros Hin. assert (H : same (proved xs) (proved ys)) by (intros b; rewrite !In_proved; specialize (Hin b); tauto).
  assert (Hleaders : leaders (proved xs) = leaders (proved ys)).
  { unfold leaders, top. rewrite (same_max _ _ (same_map rank _ _ H)). now apply same_distinct, same_map, same_filter. }
  unfold decide. rewrite Hleaders. destruct (leaders (proved ys)) as [|s [|]]; try reflexivity.
  unfold sources. rewrite (same_distinct _ _ (same_map source _ _ H)).
  now rewrite (same_distinct _ _ (same_map source _ _ (same_filter (fun b => side b =? s) _ _ H))).
Qed.

Theorem order_does_not_matter k share xs ys : Permutation xs ys -> decide k share xs = decide k share ys.
Proof. intros H. apply only_proofs_matter. intros b _. split; apply Permutation_in; [|symmetry]; exact H. Qed.

Theorem unproved_answers_do_not_matter k share ballots crowd :
  (forall b, In b crowd -> rank b = 0) -> decide k share (ballots ++ crowd) = decide k share ballots.
Proof.
  intros H. apply only_proofs_matter. intros b Hb. rewrite in_app_iff. split; [|tauto].
  intros [Hin|Hin]; [exact Hin|]. apply H in Hin. lia.
Qed.

Theorem copies_do_not_matter k share ballots copies :
  incl copies ballots -> decide k share (ballots ++ copies) = decide k share ballots.
Proof. intros H. apply only_proofs_matter. intros b _. rewrite in_app_iff. specialize (H b). tauto. Qed.

(** A side wins only with a proof stronger than every proof for any other side. So a tie is never broken. *)
Theorem winner_has_the_strongest_proof k share ballots s :
  decide k share ballots = Decided s ->
  exists best, In best ballots /\ side best = s /\ 0 < rank best /\
    forall rival, In rival ballots -> side rival <> s -> rank rival < rank best.
Proof.
  unfold decide. destruct (leaders (proved ballots)) as [|leader [|]] eqn:E; try discriminate.
  destruct (_ && _); [intros [= ->]|discriminate].
  assert (Hlead : forall x, In x [s] <-> exists b, side b = x /\ In b (proved ballots) /\ rank b = top (proved ballots)).
  { intros x. rewrite <- E. unfold leaders. rewrite In_distinct, in_map_iff.
    split; intros (b & Hb); exists b; [rewrite filter_In, Nat.eqb_eq in Hb|rewrite filter_In, Nat.eqb_eq]; exact Hb. }
  destruct (proj1 (Hlead s) (or_introl eq_refl)) as (best & Hside & Hbest & Htop). apply In_proved in Hbest as [Hin Hpos].
  exists best. repeat split; auto. intros rival Hrival Hother.
  destruct (le_lt_dec (rank best) (rank rival)) as [Hge|]; [exfalso|assumption].
  assert (Hproved : In rival (proved ballots)) by (apply In_proved; split; [assumption|lia]).
  pose proof (below_max _ _ (in_map rank _ _ Hproved)) as Hle. fold (top (proved ballots)) in Hle.
  assert (In (side rival) [s]) as [|[]]; [|congruence]. apply Hlead. exists rival. repeat split; auto. lia.
Qed.

(** Under the default thresholds, one answer with a proof wins against any number without. *)
Theorem one_proof_beats_any_crowd s r crowd :
  (forall b, In b crowd -> rank b = 0) -> decide 1 0 ({| side := s; rank := S r; source := 0 |} :: crowd) = Decided s.
Proof.
  intros H. rewrite (unproved_answers_do_not_matter 1 0 [_] crowd H : decide 1 0 (_ :: crowd) = _).
  assert (Hone : distinct [s] = [s]).
  { assert (Hperm : Permutation [s] (distinct [s])); [|now apply Permutation_length_1_inv in Hperm].
    apply NoDup_Permutation; [repeat constructor; auto|apply NoDup_filter, seq_NoDup|].
    intros x. now rewrite In_distinct. }
  unfold decide, leaders, top. cbn -[distinct Nat.mul]. rewrite Nat.eqb_refl. cbn -[distinct Nat.mul].
  rewrite Hone. now rewrite Nat.eqb_refl.
Qed.
